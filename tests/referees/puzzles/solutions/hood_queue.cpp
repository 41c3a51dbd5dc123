// Red Riding Hood as most contestants write it: a breadth-first search, a layer for each step.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    int n, m, wr, wc;
    cin >> n >> m;
    vector<string> forest(n);
    for (auto &row : forest) cin >> row;
    string route;
    cin >> wr >> wc >> route;
    wr--, wc--;
    const int dr[] = {0, 0, -1, 1}, dc[] = {-1, 1, 0, 0};
    vector<vector<int>> seen(n, vector<int>(m, -1));
    vector<pair<int, int>> layer = {{0, 0}};
    for (int t = 0; !layer.empty(); t++) {
        if (t < (int)route.size()) {
            int d = string("LRUD").find(route[t]);
            wr += dr[d], wc += dc[d];
        }
        if (wr == n - 1 && wc == m - 1) wr = wc = -1;
        vector<pair<int, int>> next;
        for (auto [r, c] : layer) {
            if (r == n - 1 && c == m - 1) return cout << t << endl, 0;
            if (r == wr && c == wc) continue;
            for (int d = 0; d < 4; d++) {
                int a = r + dr[d], b = c + dc[d];
                if (a < 0 || b < 0 || a >= n || b >= m || forest[a][b] == '#') continue;
                if (seen[a][b] == t || (a == wr && b == wc)) continue;
                seen[a][b] = t;
                next.push_back({a, b});
            }
        }
        layer.swap(next);
    }
}
