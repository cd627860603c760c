# Mistake: quickselect always takes the middle element as its pivot, which need not split the numbers evenly.
def select(numbers: list[int], k: int) -> int:
    while True:
        pivot = numbers[len(numbers) // 2]
        lower = [number for number in numbers if number < pivot]
        higher = [number for number in numbers if number > pivot]
        not_higher = len(numbers) - len(higher)
        if k <= len(lower):
            numbers = lower
        elif k > not_higher:
            numbers = higher
            k -= not_higher
        else:
            return pivot


def main() -> None:
    _, k = map(int, input().split())
    print(select(list(map(int, input().split())), k))


if __name__ == "__main__":
    main()
