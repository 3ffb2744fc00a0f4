from lexspan.outline.tree.candidates import Candidate
from lexspan.outline.tree.openings import Opening
from lexspan.text.offsets import Offsets

class Scan:
    candidates: list[Candidate]
    title_lines: list[Offsets]
    closings: list[int]
    width: int

    def __init__(self, source: str, counted: dict[int, Opening], language: str | None) -> None: ...
