// A slip in the table of jumps: up two and right one is missing.
#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

// Four steps, then eight jumps.
const int DR[] = {0, 1, 0, -1, 1, 2, 2, 1, -1, -2, -2, -1};
const int DC[] = {1, 0, -1, 0, 2, 1, -1, -2, -2, -1, -1, 2};

int main() {
    int h, w, k;
    cin >> h >> w >> k;
    vector<string> grid(h);
    for (auto& row : grid) cin >> row;
    vector seen(k + 1, vector(h, vector<bool>(w)));
    queue<array<int, 4>> pending;
    seen[0][0][0] = true;
    pending.push({0, 0, 0, 0});
    while (!pending.empty()) {
        auto [r, c, jumps, moves] = pending.front();
        pending.pop();
        if (r == h - 1 && c == w - 1) {
            cout << moves << '\n';
            return 0;
        }
        for (int d = 0; d < (jumps < k ? 12 : 4); d++) {
            int nr = r + DR[d], nc = c + DC[d], used = jumps + (d >= 4);
            if (nr < 0 || nc < 0 || nr >= h || nc >= w || grid[nr][nc] == '#' || seen[used][nr][nc]) continue;
            seen[used][nr][nc] = true;
            pending.push({nr, nc, used, moves + 1});
        }
    }
    cout << "-1\n";
}
