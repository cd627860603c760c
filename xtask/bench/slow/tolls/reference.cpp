// Dijkstra's algorithm from town 1.
#include <climits>
#include <iostream>
#include <queue>
#include <utility>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, m;
    cin >> n >> m;
    vector<vector<pair<int, int>>> roads(n + 1);
    for (int i = 0; i < m; i++) {
        int u, v, toll;
        cin >> u >> v >> toll;
        roads[u].emplace_back(v, toll);
    }
    vector<long long> best(n + 1, LLONG_MAX);
    using Entry = pair<long long, int>;
    priority_queue<Entry, vector<Entry>, greater<>> heap;
    best[1] = 0;
    heap.emplace(0, 1);
    while (!heap.empty()) {
        auto [paid, u] = heap.top();
        heap.pop();
        if (paid > best[u]) continue;
        for (auto [v, toll] : roads[u]) {
            if (paid + toll >= best[v]) continue;
            best[v] = paid + toll;
            heap.emplace(best[v], v);
        }
    }
    cout << (best[n] == LLONG_MAX ? -1 : best[n]) << '\n';
}
