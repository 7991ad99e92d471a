def mean(numbers: list[float]) -> float:
    raise NotImplementedError


def median(numbers: list[float]) -> float:
    raise NotImplementedError
