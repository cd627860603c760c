// Stands between a generator and testlib's random numbers. runner/src/problem/generator/draws.rs has the protocol.
#pragma once
#include <iostream>
#include <stdio.h>
#include <string>

namespace gridiff_draws {

struct Draws {
    std::string made;

    // The generator is over by now, and may have printed through either stream.
    ~Draws() {
        std::cout.flush();
        printf("\n\x1e%s", made.c_str());
        fflush(stdout);
    }
};

inline long long below(long long bound, long long own) {
    static Draws draws;
    long long drawn = own;
    if (!feof(stdin) && fscanf(stdin, "%lld", &drawn) == 1 && drawn >= bound) drawn = bound - 1;
    char text[24];
    snprintf(text, sizeof text, " %lld", drawn);
    draws.made += text;
    return drawn;
}

inline double fraction(double own) {
    const long long steps = 1LL << 53;
    return double(below(steps, (long long)(own * steps))) / steps;
}

}  // namespace gridiff_draws
