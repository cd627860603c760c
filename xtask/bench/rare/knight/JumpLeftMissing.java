// A slip in the table of jumps: down one and left two is missing.
import java.util.*;

public class JumpLeftMissing {
    static final int[][] STEPS = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    static final int[][] JUMPS = {{1, 2}, {2, 1}, {2, -1}, {2, -1}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int h = in.nextInt(), w = in.nextInt(), k = in.nextInt();
        String[] grid = new String[h];
        for (int r = 0; r < h; r++) grid[r] = in.next();
        boolean[][][] seen = new boolean[k + 1][h][w];
        Deque<int[]> pending = new ArrayDeque<>();
        pending.add(new int[] {0, 0, 0, 0});
        while (!pending.isEmpty()) {
            int[] at = pending.poll();
            int r = at[0], c = at[1], jumps = at[2], moves = at[3];
            if (r < 0 || c < 0 || r >= h || c >= w || jumps > k || grid[r].charAt(c) == '#' || seen[jumps][r][c]) continue;
            seen[jumps][r][c] = true;
            if (r == h - 1 && c == w - 1) {
                System.out.println(moves);
                return;
            }
            for (int[] step : STEPS) pending.add(new int[] {r + step[0], c + step[1], jumps, moves + 1});
            for (int[] jump : JUMPS) pending.add(new int[] {r + jump[0], c + jump[1], jumps + 1, moves + 1});
        }
        System.out.println(-1);
    }
}
