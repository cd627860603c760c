// Keeps one cost for each cell, and makes up for that with one search for each first heading.
import java.util.*;

class Solution {
    static final int FAR = Integer.MAX_VALUE;
    static final int[] DR = {0, 1, 0, -1}, DC = {1, 0, -1, 0};

    public int cheapestTrack(int[][] board) {
        int cost = Math.min(search(board, 0), search(board, 1));
        return cost == FAR ? -1 : cost;
    }

    private int search(int[][] board, int first) {
        int n = board.length;
        int[][] least = new int[n][n];
        for (int[] row : least) Arrays.fill(row, FAR);
        least[0][0] = 0;
        Deque<int[]> pending = new ArrayDeque<>();
        pending.add(new int[] {0, 0, first, 0});
        while (!pending.isEmpty()) {
            int[] at = pending.poll();
            for (int d = 0; d < 4; d++) {
                int r = at[0] + DR[d], c = at[1] + DC[d], cost = at[3] + (d == at[2] ? 100 : 600);
                if (r < 0 || c < 0 || r >= n || c >= n || board[r][c] == 1 || cost >= least[r][c]) continue;
                least[r][c] = cost;
                pending.add(new int[] {r, c, d, cost});
            }
        }
        return least[n - 1][n - 1];
    }
}
