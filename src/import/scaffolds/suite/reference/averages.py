def mean(numbers: list[float]) -> float:
    if not numbers:
        raise ValueError("there are no numbers")
    return sum(numbers) / len(numbers)


def median(numbers: list[float]) -> float:
    ordered = sorted(numbers)
    return mean(ordered[(len(ordered) - 1) // 2 : len(ordered) // 2 + 1])
