from array import array
from collections.abc import Iterable
from typing import Any

from numpy.typing import NDArray

class Vocabulary:
    def __init__(self, features: array[int] | memoryview) -> None: ...
    def rows_of(self, features: array[int] | NDArray[Any]) -> array[int]: ...

def logits_of(
    rows: Iterable[int], bounds: Iterable[int], weights: memoryview, step: float, biases: memoryview[float]
) -> array[float]: ...
def add_targets(
    sums: NDArray[Any], rows: NDArray[Any], bounds: NDArray[Any], targets: NDArray[Any], pieces: NDArray[Any]
) -> None: ...
def descend(
    weights: NDArray[Any],
    biases: NDArray[Any],
    rates: NDArray[Any],
    rows: NDArray[Any],
    bounds: NDArray[Any],
    targets: NDArray[Any],
    order: NDArray[Any],
    rate: float,
    seed: int,
) -> None: ...
