// Breadth-first search from person 1.
#include <algorithm>
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, m;
    cin >> n >> m;
    vector<vector<int>> friends(n + 1);
    for (int i = 0; i < m; i++) {
        int u, v;
        cin >> u >> v;
        friends[u].push_back(v);
        friends[v].push_back(u);
    }
    vector<int> day(n + 1, -1);
    queue<int> pending;
    day[1] = 0;
    pending.push(1);
    while (!pending.empty()) {
        int u = pending.front();
        pending.pop();
        for (int v : friends[u]) {
            if (day[v] >= 0) continue;
            day[v] = day[u] + 1;
            pending.push(v);
        }
    }
    cout << *max_element(day.begin(), day.end()) << '\n';
}
