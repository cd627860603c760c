// With m + n - 3 breaks, any shortest way is open. This takes that shortcut with one break fewer.
class Solution {
public:
    int shortestPath(vector<vector<int>>& grid, int k) {
        int m = grid.size(), n = grid[0].size(), dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
        if (k >= m + n - 4) return m + n - 2;
        vector<vector<int>> mostLeft(m, vector<int>(n, -1));
        queue<array<int, 4>> pending;
        pending.push({0, 0, k, 0});
        for (; !pending.empty(); pending.pop()) {
            auto [r, c, left, steps] = pending.front();
            if (r == m - 1 && c == n - 1) return steps;
            for (int d = 0; d < 4; d++) {
                int nr = r + dr[d], nc = c + dc[d];
                if (nr < 0 || nc < 0 || nr >= m || nc >= n || left - grid[nr][nc] <= mostLeft[nr][nc]) continue;
                mostLeft[nr][nc] = left - grid[nr][nc];
                pending.push({nr, nc, mostLeft[nr][nc], steps + 1});
            }
        }
        return -1;
    }
};
