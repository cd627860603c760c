// Of the ways that reach a cell first, it keeps the one through the fewest walls. It drops all later ones.
import java.util.*;

class Solution {
    public int shortestPath(int[][] grid, int k) {
        int m = grid.length, n = grid[0].length;
        int[][] moves = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
        boolean[][] seen = new boolean[m][n];
        Map<Integer, Integer> layer = Map.of(0, k);
        for (int steps = 0; !layer.isEmpty(); steps++) {
            if (layer.containsKey(m * n - 1)) return steps;
            for (int cell : layer.keySet()) seen[cell / n][cell % n] = true;
            Map<Integer, Integer> next = new HashMap<>();
            for (int cell : layer.keySet()) {
                for (int[] move : moves) {
                    int r = cell / n + move[0], c = cell % n + move[1];
                    if (r < 0 || c < 0 || r >= m || c >= n || seen[r][c]) continue;
                    int left = layer.get(cell) - grid[r][c];
                    if (left >= 0) next.merge(r * n + c, left, Math::max);
                }
            }
            layer = next;
        }
        return -1;
    }
}
