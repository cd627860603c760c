#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <vector>

using Number = long long;
using Wide = __int128;
using Numbers = std::vector<Number>;
using Tuples = std::vector<Numbers>;

struct Grid {
    Number rows = 0, cols = 0;
    Numbers cells;
};

// A number, a symbol's index, a grid or a list of records.
struct Value {
    bool is_set = false;
    Number number = 0;
    Grid grid;
    std::vector<std::vector<Value>> records;

    Number set(Number value) { return is_set = true, number = value; }
    std::vector<Value> &add(size_t fields) { return records.emplace_back(fields), records.back(); }
};
using Record = std::vector<Value>;

std::string text;
size_t at;
// By variable: a scalar's present value, or the number of a list's present record.
std::vector<Wide> now, sums;


void require(bool holds, const char *rule) {
    if (holds) return;
    fputs(REFUSAL, stderr);
    if (at < text.size()) fprintf(stderr, "line %d: ", 1 + int(std::count(text.begin(), text.begin() + at, '\n')));
    fprintf(stderr, "%s\n", rule);
    exit(INVALID);
}

// Arithmetic stops at a value beyond every bound.
const Wide HUGE_VALUE = Wide(1) << 125;
Wide limited(Wide value) { return std::max(-HUGE_VALUE, std::min(HUGE_VALUE, value)); }
Wide wide(Number high, unsigned long long low) { return limited(Wide(high) * (Wide(1) << 64) + low); }
Wide add(Wide left, Wide right) { return limited(left + right); }
Wide subtract(Wide left, Wide right) { return limited(left - right); }

Wide multiply(Wide left, Wide right) {
    Wide product;
    if (__builtin_mul_overflow(left, right, &product)) return (left < 0) == (right < 0) ? HUGE_VALUE : -HUGE_VALUE;
    return limited(product);
}

Wide divide(Wide left, Wide right) {
    require(right > 0, "a divisor is not above 0");
    return left / right - (left % right < 0);
}

Wide modulo(Wide left, Wide right) { return left - right * divide(left, right); }
Wide power(Wide base, Wide exponent) {
    if (exponent <= 0) return 1;
    return multiply(power(multiply(base, base), exponent / 2), exponent % 2 ? base : 1);
}

bool is_square(Wide value) {
    const Wide root = llroundl(sqrtl((long double)value));
    return root * root == value;
}

// Miller and Rabin's test, which these witnesses make exact for 64 bits.
bool is_prime(Wide value) {
    for (Wide witness : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
        if (value % witness == 0) return value == witness;
        Wide odd = value - 1, result = 1;
        while (odd % 2 == 0 && odd > 0) odd /= 2;
        for (Wide base = witness, rest = odd; rest > 0; rest /= 2, base = base * base % value)
            if (rest % 2) result = result * base % value;
        bool passes = result == 1;
        for (; odd < value - 1; odd *= 2, result = result * result % value) passes |= result == value - 1;
        if (!passes) return false;
    }
    return true;
}

// By variable, its values in the present array. A constraint on a record beyond its ends holds.
std::vector<Tuples> columns;
bool is_beyond;
Wide recalled(int var, Wide number) {
    if (1 <= number && number <= Wide(columns[var].size())) return columns[var][size_t(number - 1)][0];
    is_beyond = true;
    return 1;
}

// The values that earlier lines have added, and not yet removed.
struct Pool {
    std::map<Number, Number> counts;
    Wide size = 0;

    bool has(Wide value) { return counts[Number(value)] > 0; }
    void change(Number value, int step) { counts[value] += step, size += step; }
};
std::vector<Pool> pools;

bool skip(const std::string &wanted) {
    if (text.compare(at, wanted.size(), wanted) != 0) return false;
    at += wanted.size();
    return true;
}

bool is_at(char wanted) { return at == text.size() || text[at] == wanted; }
void newline() { require(skip("\n"), "expected the end of the line"); }
void start_word() { require(at == 0 || text[at - 1] == '\n' || skip(" "), "expected one space"); }
std::string next_word() { return text.substr(at, text.find_first_of(" \n", at) - at); }

// The text up to `stop`, or to the end of the word.
std::string word(const std::string &stop) {
    const std::string found = next_word().substr(0, next_word().find(stop, 1));
    at += found.size();
    return found;
}

// One character of UTF-8.
std::string character() {
    require(at < text.size(), "the input ends too early");
    const size_t start = at++;
    while (at < text.size() && (text[at] & 0xc0) == 0x80) at++;
    return text.substr(start, at - start);
}

// The whole number that a decimal's digits make: 150 for 1.5 with 2 places.
std::string digits_of(const std::string &decimal, size_t places, bool is_padded) {
    const size_t point = std::min(decimal.find('.'), decimal.size());
    const std::string whole = decimal.substr(0, point), fraction = decimal.substr(std::min(point + 1, decimal.size()));
    const bool is_whole_plain = whole == "-0" || std::to_string(strtoll(whole.c_str(), nullptr, 10)) == whole;
    const bool has_places = is_padded ? fraction.size() == places : fraction.size() <= places;
    require(is_whole_plain && has_places && point + 1 != decimal.size(), "a decimal has the wrong form");
    std::string digits = whole + fraction + std::string(places - fraction.size(), '0');
    const size_t first = digits[0] == '-';
    while (digits.size() > first + 1 && digits[first] == '0') digits.erase(first, 1);
    return digits;
}

Number number(const std::string &digits, Wide least, Wide most) {
    const Number value = strtoll(digits.c_str(), nullptr, 10);
    require(std::to_string(value) == digits, "expected a number in its shortest form");
    require(least <= value && value <= most, "a number is out of range");
    return value;
}

Number symbol(const std::string &found, std::initializer_list<const char *> symbols) {
    const auto known = std::find(symbols.begin(), symbols.end(), found);
    require(known != symbols.end(), "unknown symbol");
    return known - symbols.begin();
}

template <class Read> Grid rows(Wide layers, Wide rows, Wide cols, bool is_spaced, bool has_gaps, Read read) {
    Grid grid{Number(rows), Number(cols), {}};
    for (Wide row = 1; row <= layers * rows; row++) {
        for (Wide col = 0; col < cols; col++) {
            if (is_spaced) start_word();
            grid.cells.push_back(read());
        }
        newline();
        if (has_gaps && row % rows == 0) newline();
    }
    return grid;
}

Grid points(Wide, Wide rows, Wide cols, Wide count, bool is_col_first, Number base) {
    Grid grid{Number(rows), Number(cols), Numbers(size_t(rows * cols))};
    while (count-- > 0) {
        Number place[2];
        for (int axis : {int(is_col_first), int(!is_col_first)})
            start_word(), place[axis] = number(word(" "), base, (axis ? cols : rows) - 1 + base) - base;
        require(!grid.cells[place[0] * grid.cols + place[1]]++, "a point is listed twice");
        newline();
    }
    return grid;
}

// These fields of each record that has them. A string stands as its characters.
Tuples tuples(const std::vector<Record> &records, const Numbers &slots) {
    Tuples all;
    for (const Record &record : records) {
        Numbers tuple;
        for (Number slot : slots) {
            if (record[slot].is_set) tuple.push_back(record[slot].number);
            for (const Record &letter : record[slot].records) tuple.push_back(letter[0].number);
        }
        if (tuple.size() >= slots.size()) all.push_back(tuple);
    }
    return all;
}

Tuples tuples(const Grid &grid) {
    Tuples all;
    for (Number cell : grid.cells) all.push_back({cell});
    return all;
}

bool are_distinct(Tuples all) {
    std::sort(all.begin(), all.end());
    return std::adjacent_find(all.begin(), all.end()) == all.end();
}

// Where two regions overlap, the first one counts.
void check_fixed(const Grid &grid, const std::vector<std::pair<std::string, Number>> &fixed) {
    for (Number index = 0; index < Number(grid.cells.size()); index++) {
        const Number row = index / grid.cols % grid.rows, col = index % grid.cols;
        const bool top = row == 0, bottom = row == grid.rows - 1, left = col == 0, right = col == grid.cols - 1;
        if (!top && !bottom && !left && !right && row != col) continue;
        const auto own = std::find_if(fixed.begin(), fixed.end(), [&](const std::pair<std::string, Number> &rule) {
            const std::string &region = rule.first;
            if (region == "border") return top || bottom || left || right;
            if (region == "diagonal") return row == col;
            return (region[0] == 't' ? top : bottom) && (region.find("left") != std::string::npos ? left : right);
        });
        require(own == fixed.end() || grid.cells[index] == own->second, "a fixed tile is wrong");
    }
}

void validate();

int main() {
    text.assign(std::istreambuf_iterator<char>(std::cin), {});
    validate();
    return VALID;
}
