# The Knuth-Morris-Pratt algorithm, with `if` for `while` in the table of borders.
def main() -> None:
    text, pattern = input(), input()
    border, length = [0] * len(pattern), 0
    for i in range(1, len(pattern)):
        if length and pattern[i] != pattern[length]:
            length = border[length - 1]
        length += pattern[i] == pattern[length]
        border[i] = length
    count = length = 0
    for letter in text:
        while length and letter != pattern[length]:
            length = border[length - 1]
        length += letter == pattern[length]
        if length == len(pattern):
            count, length = count + 1, border[length - 1]
    print(count)


if __name__ == "__main__":
    main()
