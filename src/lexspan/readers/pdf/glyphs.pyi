from collections.abc import Iterable
from typing import NamedTuple

from lexspan.readers.pdf.drawings import Bounds
from lexspan.readers.pdf.scene import Drawn

class Suspect(NamedTuple):
    at: int
    box: Bounds
    width: float  # of its ink
    height: float
    is_transcript: bool
    starts_word: bool

class Glyphs:
    turn: int
    def __init__(self, sheet: Bounds) -> None: ...
    def add(self, text_page: object, suspects: dict[int, Drawn]) -> list[Suspect]: ...
    def hide(self, indices: Iterable[int]) -> None: ...
    def sort(self, drawing_order: dict[int, int]) -> None: ...
    def set_turn(self, without_text: int) -> None: ...
