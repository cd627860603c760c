// Dijkstra's algorithm over the cells.
#include <climits>
#include <iostream>
#include <queue>
#include <tuple>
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
    using Entry = tuple<int, int, int>;
    priority_queue<Entry, vector<Entry>, greater<>> heap;
    best[0][0] = price[0][0];
    heap.emplace(best[0][0], 0, 0);
    while (!heap.empty()) {
        auto [paid, r, c] = heap.top();
        heap.pop();
        if (paid > best[r][c]) continue;
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nc < 0 || nr >= h || nc >= w || paid + price[nr][nc] >= best[nr][nc]) continue;
            best[nr][nc] = paid + price[nr][nc];
            heap.emplace(best[nr][nc], nr, nc);
        }
    }
    cout << best[h - 1][w - 1] << '\n';
}
