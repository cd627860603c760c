import java.io.*;
import java.util.*;

/** A right solution to Dream: breadth-first search over tile, heading and smell. */
public class Main {
    static final int RED = 0, ORANGE = 2, BLUE = 3, PURPLE = 4;
    static final int[] DR = {1, 0, -1, 0}, DC = {0, 1, 0, -1};

    // Static, so that a run which inherits another's state goes wrong.
    static final BitSet seen = new BitSet();
    static final ArrayDeque<int[]> queue = new ArrayDeque<>();
    static final StreamTokenizer tokens = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
    static int rows, cols;
    static int[][] tile;

    static int next() throws IOException {
        tokens.nextToken();
        return (int) tokens.nval;
    }

    static boolean enterable(int r, int c, int smell) {
        return r >= 0 && r < rows && c >= 0 && c < cols && tile[r][c] != RED && (tile[r][c] != BLUE || smell == 1);
    }

    static int solve() {
        queue.add(new int[] {0, 0, 0, 0, 0});
        while (!queue.isEmpty()) {
            int[] at = queue.remove();
            int row = at[0], col = at[1], heading = at[2], smell = at[3], moves = at[4];
            if (row == rows - 1 && col == cols - 1) return moves;
            boolean sliding = tile[row][col] == PURPLE && enterable(row + DR[heading], col + DC[heading], smell);
            for (int d = 0; d < 4; d++) {
                int r = row + DR[d], c = col + DC[d];
                if ((sliding && d != heading) || !enterable(r, c, smell)) continue;
                int smells = tile[r][c] == ORANGE ? 1 : tile[r][c] == PURPLE ? 0 : smell;
                int state = ((r * cols + c) * 4 + d) * 2 + smells;
                if (seen.get(state)) continue;
                seen.set(state);
                queue.add(new int[] {r, c, d, smells, moves + 1});
            }
        }
        return -1;
    }

    public static void main(String[] args) throws Exception {
        // The tests put code here.
        rows = next();
        cols = next();
        tile = new int[rows][cols];
        for (int[] row : tile) {
            for (int c = 0; c < cols; c++) row[c] = next();
        }
        int answer = solve();
        System.out.println(answer);
    }
}
