// The Knuth-Morris-Pratt algorithm, whose search starts over at a mismatch.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    string text, pattern;
    cin >> text >> pattern;
    vector<size_t> border(pattern.size());
    for (size_t i = 1, length = 0; i < pattern.size(); i++) {
        while (length && pattern[i] != pattern[length]) length = border[length - 1];
        border[i] = length += pattern[i] == pattern[length];
    }
    size_t count = 0, length = 0;
    for (char letter : text) {
        if (letter != pattern[length]) length = 0;
        length += letter == pattern[length];
        if (length == pattern.size()) count++, length = border[length - 1];
    }
    cout << count << '\n';
}
