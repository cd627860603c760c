# Tries every position.
def main() -> None:
    text, pattern = input(), input()
    print(sum(text.startswith(pattern, start) for start in range(len(text))))


if __name__ == "__main__":
    main()
