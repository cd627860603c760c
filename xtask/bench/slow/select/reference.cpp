// Sorts the numbers.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, k;
    cin >> n >> k;
    vector<int> numbers(n);
    for (int& number : numbers) cin >> number;
    sort(numbers.begin(), numbers.end());
    cout << numbers[k - 1] << '\n';
}
