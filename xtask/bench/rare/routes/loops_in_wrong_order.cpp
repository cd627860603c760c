// The Floyd-Warshall algorithm with its loops in the wrong order, run twice to make up for that.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

const int FAR = 1000000000;

int main() {
    int n, m;
    cin >> n >> m;
    vector dist(n + 1, vector<int>(n + 1, FAR));
    for (int u = 1; u <= n; u++) dist[u][u] = 0;
    while (m--) {
        int u, v, w;
        cin >> u >> v >> w;
        dist[u][v] = dist[v][u] = min(dist[u][v], w);
    }
    for (int pass = 0; pass < 2; pass++)
        for (int u = 1; u <= n; u++)
            for (int v = 1; v <= n; v++)
                for (int via = 1; via <= n; via++) dist[u][v] = min(dist[u][v], dist[u][via] + dist[via][v]);
    int greatest = 0;
    for (auto& row : dist)
        for (int d : row)
            if (d < FAR) greatest = max(greatest, d);
    cout << greatest << '\n';
}
