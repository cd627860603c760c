// A right solution to Dream: breadth-first search over tile, heading and smell.
// Each macro switches in one mistake or quirk.
#include <cstdio>
#include <vector>

const int SIDE = 1000;
enum { RED, PINK, ORANGE, BLUE, PURPLE };
const int DR[] = {1, 0, -1, 0}, DC[] = {0, 1, 0, -1};

struct State {
    int r, c, heading;
    bool smell;
    int moves;
};

int rows, cols;
int tile[SIDE][SIDE];
bool seen[SIDE][SIDE][4][2];

bool enterable(int r, int c, bool smell) {
    if (r < 0 || r >= rows || c < 0 || c >= cols) return false;
    return tile[r][c] != RED && (tile[r][c] != BLUE || smell);
}

#ifdef RECURSIVE
bool flooded[SIDE][SIDE];

// On a snake this goes as deep as the route is long.
void flood(int r, int c) {
    volatile char frame[64];  // More than the usual 8 MB of stack in all, however well it is optimized.
    frame[0] = 0;
    flooded[r][c] = true;
#ifdef PURPLE_NEVER_MARKED
    if (tile[r][c] == PURPLE) flooded[r][c] = false;
#endif
    for (int d = frame[0]; d < 4; d++) {
        if (enterable(r + DR[d], c + DC[d], true) && !flooded[r + DR[d]][c + DC[d]]) flood(r + DR[d], c + DC[d]);
    }
}
#endif

int solve() {
#ifdef RECURSIVE
    flood(0, 0);
    if (!flooded[rows - 1][cols - 1]) return -1;
#endif
#ifdef START_NEVER_SET
    if (rows * cols == 1) return 1000000000;
#endif
    std::vector<State> queue = {{0, 0, 0, false, 0}};
    for (std::size_t head = 0; head < queue.size(); head++) {
        const State at = queue[head];
        if (at.r == rows - 1 && at.c == cols - 1) return at.moves;
        const bool sliding = tile[at.r][at.c] == PURPLE && enterable(at.r + DR[at.heading], at.c + DC[at.heading], at.smell);
        for (int d = 0; d < 4; d++) {
            if (sliding && d != at.heading) continue;
            const int r = at.r + DR[d], c = at.c + DC[d];
            if (!enterable(r, c, at.smell)) continue;
            bool smell = tile[r][c] == ORANGE || (at.smell && tile[r][c] != PURPLE);
#ifdef STALE_SMELL
            smell = tile[r][c] == ORANGE || (at.smell && !sliding);
#endif
#ifdef SLIDE_GIVES_NO_SMELL
            if (sliding) smell = false;
#endif
            const int heading = tile[r][c] == PURPLE ? d : 0;
            if (seen[r][c][heading][smell]) continue;
            seen[r][c][heading][smell] = true;
            queue.push_back({r, c, heading, smell, at.moves + 1});
        }
    }
    return -1;
}

int main() {
    // The tests put code here.
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            if (scanf("%d", &tile[r][c]) != 1) return 1;
        }
    }
    int answer = solve();
    printf("%d\n", answer);
}
