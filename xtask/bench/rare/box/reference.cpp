// 0-1 breadth-first search over the places of the keeper and the box.
#include <array>
#include <deque>
#include <iostream>
#include <string>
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
            if (keeper + step == box) pending.push_back({box, box + step, pushes + 1});
            else pending.push_front({keeper + step, box, pushes});
        }
    }
    cout << "-1\n";
}
