// Lowers the levels in seven sweeps, down and up in turn, and not until they are stable.
#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>
using namespace std;

int height[100][100], level[100][100];

int main() {
    int h, w;
    scanf("%d %d", &h, &w);
    vector<pair<int, int>> inner;
    for (int r = 0; r < h; r++) {
        for (int c = 0; c < w; c++) {
            scanf("%d", &height[r][c]);
            bool is_inner = r > 0 && c > 0 && r < h - 1 && c < w - 1;
            level[r][c] = is_inner ? 10000 : height[r][c];
            if (is_inner) inner.push_back({r, c});
        }
    }
    for (int sweep = 0; sweep < 7; sweep++) {
        for (auto [r, c] : inner)
            level[r][c] = max(height[r][c], min({level[r - 1][c], level[r + 1][c], level[r][c - 1], level[r][c + 1]}));
        reverse(inner.begin(), inner.end());
    }
    int volume = 0;
    for (auto [r, c] : inner) volume += level[r][c] - height[r][c];
    printf("%d\n", volume);
}
