// Takes the heaviest trip to be that of the heaviest person.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int tests;
    std::cin >> tests;
    while (tests--) {
        int n;
        std::cin >> n;
        std::vector<long long> weights(n);
        for (auto &weight : weights) std::cin >> weight;
        std::sort(weights.begin(), weights.end());
        std::cout << weights.front() + weights.back() << '\n';
    }
}
