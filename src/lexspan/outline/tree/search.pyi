from array import array

from lexspan.outline.tree.candidates import Candidate

Choice = tuple[int, int, int]

class Search:
    def __init__(self, candidates: list[Candidate]) -> None: ...
    def best_path(self, weights: array[float], gold: dict[int, tuple[int, float]] | None = None) -> list[Choice]: ...
    def features_of(self, choices: list[Choice]) -> list[int]: ...
