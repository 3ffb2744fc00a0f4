from array import array

from lexspan.outline.tree.candidates import Candidates

WEIGHTS: int

def best_path(
    found: Candidates, weights: array[float], gold: dict[int, tuple[int, float]] | None = None
) -> list[tuple[int, int, int]]: ...
def features_of(found: Candidates, path: list[tuple[int, int, int]]) -> list[int]: ...
