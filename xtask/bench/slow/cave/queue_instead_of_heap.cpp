// Mistake: uses a plain queue in place of a heap, so a cell is expanded again whenever its total drops.
#include <climits>
#include <iostream>
#include <queue>
#include <utility>
#include <vector>
using namespace std;

const int DR[] = {0, 1, 0, -1};
const int DC[] = {1, 0, -1, 0};

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int h, w;
    cin >> h >> w;
    vector price(h, vector<int>(w));
    for (auto& row : price)
        for (int& cell : row) cin >> cell;
    vector best(h, vector<int>(w, INT_MAX));
    queue<pair<int, int>> pending;
    best[0][0] = price[0][0];
    pending.emplace(0, 0);
    while (!pending.empty()) {
        auto [r, c] = pending.front();
        pending.pop();
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nc < 0 || nr >= h || nc >= w || best[r][c] + price[nr][nc] >= best[nr][nc]) continue;
            best[nr][nc] = best[r][c] + price[nr][nc];
            pending.emplace(nr, nc);
        }
    }
    cout << best[h - 1][w - 1] << '\n';
}
