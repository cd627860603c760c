// Keeps one cost for each cell, and lets a way go on that costs up to two steps more.
class Solution {
public:
    int cheapestTrack(vector<vector<int>>& board) {
        const int FAR = 1e9, n = board.size(), dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
        vector<vector<int>> least(n, vector<int>(n, FAR));
        set<array<int, 4>> seen;
        deque<array<int, 4>> pending{{0, 0, 0, 0}, {0, 0, 1, 0}};
        for (least[0][0] = 0; !pending.empty(); pending.pop_front()) {
            auto [r, c, heading, cost] = pending.front();
            for (int d = 0; d < 4; d++) {
                int nr = r + dr[d], nc = c + dc[d], total = cost + (d == heading ? 100 : 600);
                if (nr < 0 || nc < 0 || nr >= n || nc >= n || board[nr][nc] || total > least[nr][nc] + 200) continue;
                least[nr][nc] = min(least[nr][nc], total);
                if (seen.insert({nr, nc, d, total}).second) pending.push_back({nr, nc, d, total});
            }
        }
        return least[n - 1][n - 1] == FAR ? -1 : least[n - 1][n - 1];
    }
};
