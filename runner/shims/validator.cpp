// A strict input validator. Exit 42: valid. Exit 43: invalid, with the cause on standard error.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

using Number = long long;
using Grid = std::vector<std::vector<Number>>;

std::string text;
size_t at;

void require(bool holds, const char *rule) {
    if (holds) return;
    fprintf(stderr, "line %d: %s\n", 1 + int(std::count(text.begin(), text.begin() + at, '\n')), rule);
    exit(43);
}

bool skip(const std::string &wanted) {
    if (text.compare(at, wanted.size(), wanted) != 0) return false;
    at += wanted.size();
    return true;
}

void space() { require(skip(" "), "expected one space"); }
void newline() { require(skip("\n"), "expected the end of the line"); }

std::string word() {
    const size_t start = at;
    at = std::min(text.find_first_of(" \n", at), text.size());
    return text.substr(start, at - start);
}

Number number(Number least, Number most) {
    const std::string digits = word();
    const Number value = strtoll(digits.c_str(), nullptr, 10);
    require(std::to_string(value) == digits, "expected a number in its shortest form");
    require(least <= value && value <= most, "a number is out of range");
    return value;
}

// The index of the next tile.
Number tile(std::initializer_list<const char *> tiles, bool is_spaced) {
    const std::string symbol = is_spaced ? word() : "";
    for (auto tile = tiles.begin(); tile != tiles.end(); tile++)
        if (is_spaced ? symbol == *tile : skip(*tile)) return tile - tiles.begin();
    return require(false, "unknown tile"), 0;
}

Number digit(Number least, Number most) {
    for (Number value = least; value <= most; value++)
        if (skip(std::to_string(value))) return value;
    return require(false, "expected a digit in range"), 0;
}

template <class Read> void lines(Number count, Read read) {
    while (count--) read(), newline();
}

template <class Read> void line(Number least, Number most, bool is_spaced, Read read) {
    Number count = 0;
    for (; !skip("\n"); read())
        if (count++ > 0 && is_spaced) space();
    require(least <= count && count <= most, "the list is too short or too long");
}

Number count(const Grid &grid, Number cell) {
    Number found = 0;
    for (const auto &row : grid) found += std::count(row.begin(), row.end(), cell);
    return found;
}

void read_input();

int main() {
    text.assign(std::istreambuf_iterator<char>(std::cin), {});
    read_input();
    require(at == text.size(), "extra text after the input");
    return 42;
}
