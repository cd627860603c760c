// A right solution to Gravity: 0-1 breadth-first search over the places where the captain comes to rest.
// Each macro switches in one mistake.
#include <stdbool.h>
#include <stdio.h>

enum { SIDE = 500, STATES = 2 * SIDE * SIDE };

typedef struct {
    int r, c, up, flips;
} State;

static int rows, cols;
static char grid[SIDE][SIDE + 1];
static bool done[SIDE][SIDE][2];

// A state is expanded once, which adds at most two entries at the front and one at the back.
static State deque[3 * STATES + 1];
static int front = 2 * STATES, back = 2 * STATES;

static bool *mark(State s) {
#ifdef VISITED_IGNORES_GRAVITY
    s.up = 0;
#endif
    return &done[s.r][s.c][s.up];
}

// False if he falls off the grid.
static bool fall(State *s, bool meets_doctor) {
    while (!(meets_doctor && grid[s->r][s->c] == 'D')) {
#ifdef BOTH_EDGES_FATAL
        if (s->r == 0 || s->r == rows - 1) return false;
#endif
        int next = s->r + (s->up ? -1 : 1);
        if (next < 0 || next >= rows) return false;
        if (grid[next][s->c] == '#') break;
        s->r = next;
    }
    return true;
}

static void push(State s, bool flipped) {
    if (s.c < 0 || s.c >= cols || grid[s.r][s.c] == '#' || !fall(&s, true) || *mark(s)) return;
#ifdef FINAL_WHEN_PUSHED
    *mark(s) = true;
    flipped = true;  // A plain queue: with the deque, parity would make the first push the best.
#endif
    deque[flipped ? back++ : --front] = s;
}

static int solve(State start) {
#ifdef START_MARKED_TWICE
    done[start.r][start.c][1] = true;
#endif
#ifdef FIRST_FALL_IGNORES_DOCTOR
    if (!fall(&start, false)) return -1;
#endif
    push(start, false);
    while (front < back) {
        State s = deque[front++];
        if (grid[s.r][s.c] == 'D') return s.flips;
#ifndef FINAL_WHEN_PUSHED
        if (*mark(s)) continue;
        *mark(s) = true;
#endif
        push((State){s.r, s.c - 1, s.up, s.flips}, false);
        push((State){s.r, s.c + 1, s.up, s.flips}, false);
        push((State){s.r, s.c, !s.up, s.flips + 1}, true);
    }
    return -1;
}

int main(void) {
    // The tests put code here.
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    State start = {0, 0, 0, 0};
    for (int r = 0; r < rows; r++) {
        if (scanf("%500s", grid[r]) != 1) return 1;
        for (int c = 0; c < cols; c++) {
            if (grid[r][c] == 'C') start = (State){r, c, 0, 0};
        }
    }
    int answer = solve(start);
    printf("%d\n", answer);
    return 0;
}
