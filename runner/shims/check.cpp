// A checker by testlib's conventions: check INPUT OUTPUT ANSWER ends with 0 if the output is right, and with 1 if not.
// It compares word by word. A decimal may have the error TOLERANCE, unless that is negative.
#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>

static bool is_integer(const std::string& word) {
    size_t start = word[0] == '-' ? 1 : 0;
    return word.size() > start && word.find_first_not_of("0123456789", start) == std::string::npos;
}

static bool read_number(const std::string& word, double& number) {
    char* end = nullptr;
    number = std::strtod(word.c_str(), &end);
    return word.find_first_not_of("0123456789+-.eE") == std::string::npos && *end == 0 && std::isfinite(number);
}

static std::string folded(std::string word) {
    for (char& letter : word) {
        if (IGNORES_CASE) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return word;
}

static bool is_same(const std::string& expected, const std::string& got) {
    if (folded(expected) == folded(got)) return true;
    if (TOLERANCE < 0 || (is_integer(expected) && is_integer(got) && got != "-0")) return false;
    double wanted, value;
    if (!read_number(expected, wanted) || !read_number(got, value)) return false;
    double scale = IS_ABSOLUTE ? 1.0 : std::max(1.0, std::fabs(wanted));
    return std::fabs(wanted - value) <= TOLERANCE * scale * (1 + 1e-6) + 1e-15 * std::fabs(wanted);
}

int main(int count, char** arguments) {
    if (count < 4) return 3;
    std::ifstream output(arguments[2]), answer(arguments[3]);
    if (!output || !answer) return 3;
    std::string expected, got;
    for (long word = 1; answer >> expected; word++) {
        if (!(output >> got) || !is_same(expected, got)) {
            std::cerr << "wrong answer word " << word << " differs\n";
            return 1;
        }
    }
    if (output >> got) {
        std::cerr << "wrong answer the output is too long\n";
        return 1;
    }
    std::cerr << "ok\n";
}
