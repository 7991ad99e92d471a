import pytest
from averages import mean, median


def test_mean() -> None:
    assert mean([1, 2, 6]) == 3


def test_empty_list() -> None:
    with pytest.raises(ValueError):
        mean([])


@pytest.mark.parametrize(("numbers", "expected"), [([5], 5), ([9, 1, 4], 4), ([8, 1, 2, 5], 3.5)])
def test_median(numbers: list[float], expected: float) -> None:
    assert median(numbers) == expected


def test_median_keeps_the_list() -> None:
    numbers = [3.0, 1.0, 2.0]
    median(numbers)
    assert numbers == [3, 1, 2]
