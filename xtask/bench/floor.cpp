// A process that only reads its input: no solver can be faster.
#include <unistd.h>

static char buffer[1 << 16];

int main() {
    while (read(0, buffer, sizeof buffer) > 0) {}
}
