// The box enters each cell once along each axis, though the two sides of an axis differ.
#include <array>
#include <deque>
#include <iostream>
#include <string>
#include <utility>
#include <vector>
using namespace std;

int main() {
    int h, w;
    cin >> h >> w;
    int stride = w + 2;
    string grid(stride, '#');
    for (int r = 0; r < h; r++) {
        string row;
        cin >> row;
        grid += '#' + row + '#';
    }
    grid += string(stride, '#');
    vector done(grid.size(), vector<bool>(grid.size()));
    vector<array<bool, 2>> entered(grid.size());
    deque<array<int, 3>> pending{{int(grid.find('S')), int(grid.find('B')), 0}};
    while (!pending.empty()) {
        auto [keeper, box, pushes] = pending.front();
        pending.pop_front();
        if (grid[keeper] == '#' || grid[box] == '#' || done[keeper][box]) continue;
        done[keeper][box] = true;
        if (grid[box] == 'T') {
            cout << pushes << '\n';
            return 0;
        }
        for (int step : {1, stride, -1, -stride}) {
            if (keeper + step != box) pending.push_front({keeper + step, box, pushes});
            else if (!exchange(entered[box + step][step * step == 1], true)) pending.push_back({box, box + step, pushes + 1});
        }
    }
    cout << "-1\n";
}
