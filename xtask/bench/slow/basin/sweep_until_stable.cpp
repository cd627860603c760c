// Mistake: sweeps the whole grid, forwards and backwards, until no level drops.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

const int HIGHEST = 10000;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int h, w;
    cin >> h >> w;
    vector height(h, vector<int>(w));
    for (auto& row : height)
        for (int& cell : row) cin >> cell;
    auto level = height;
    for (int r = 1; r < h - 1; r++)
        for (int c = 1; c < w - 1; c++) level[r][c] = HIGHEST;

    bool changed = true;
    auto drain = [&](int r, int c) {
        int lowest = min({level[r - 1][c], level[r + 1][c], level[r][c - 1], level[r][c + 1]});
        int drained = max(height[r][c], lowest);
        if (drained < level[r][c]) {
            level[r][c] = drained;
            changed = true;
        }
    };
    while (changed) {
        changed = false;
        for (int r = 1; r < h - 1; r++)
            for (int c = 1; c < w - 1; c++) drain(r, c);
        for (int r = h - 2; r >= 1; r--)
            for (int c = w - 2; c >= 1; c--) drain(r, c);
    }

    long long volume = 0;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) volume += level[r][c] - height[r][c];
    cout << volume << '\n';
}
