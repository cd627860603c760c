// Floods inwards from the rim, always from the lowest level.
#include <algorithm>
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
    vector height(h, vector<int>(w));
    vector seen(h, vector<bool>(w));
    using Entry = tuple<int, int, int>;
    priority_queue<Entry, vector<Entry>, greater<>> heap;
    for (int r = 0; r < h; r++) {
        for (int c = 0; c < w; c++) {
            cin >> height[r][c];
            if (r == 0 || c == 0 || r == h - 1 || c == w - 1) {
                seen[r][c] = true;
                heap.emplace(height[r][c], r, c);
            }
        }
    }
    long long volume = 0;
    while (!heap.empty()) {
        auto [level, r, c] = heap.top();
        heap.pop();
        volume += level - height[r][c];
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nc < 0 || nr >= h || nc >= w || seen[nr][nc]) continue;
            seen[nr][nc] = true;
            heap.emplace(max(level, height[nr][nc]), nr, nc);
        }
    }
    cout << volume << '\n';
}
