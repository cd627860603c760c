// The box's first cell counts as visited from all four sides.
import java.io.*;
import java.util.*;

public class BoxNeverReturns {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer sizes = new StringTokenizer(in.readLine());
        int h = Integer.parseInt(sizes.nextToken()), stride = Integer.parseInt(sizes.nextToken()) + 1;
        StringBuilder grid = new StringBuilder("#".repeat(stride));
        for (int r = 0; r < h; r++) grid.append(in.readLine()).append('#');
        grid.append("#".repeat(stride));
        boolean[][] done = new boolean[grid.length()][grid.length()];
        Deque<int[]> pending = new ArrayDeque<>();
        pending.add(new int[] {grid.indexOf("S"), grid.indexOf("B"), 0});
        while (!pending.isEmpty()) {
            int[] at = pending.poll();
            int keeper = at[0], box = at[1], pushes = at[2];
            if (grid.charAt(keeper) == '#' || grid.charAt(box) == '#' || done[keeper][box]) continue;
            done[keeper][box] = true;
            if (grid.charAt(box) == 'T') {
                System.out.println(pushes);
                return;
            }
            for (int step : new int[] {1, stride, -1, -stride}) {
                if (keeper + step != box) pending.addFirst(new int[] {keeper + step, box, pushes});
                else if (grid.charAt(box + step) != 'B') pending.addLast(new int[] {box, box + step, pushes + 1});
            }
        }
        System.out.println(-1);
    }
}
