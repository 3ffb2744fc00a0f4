from collections.abc import Sequence

from lexspan.outline.places import Places
from lexspan.outline.stretches import Stretch
from lexspan.text.span import Span

class Pieces:
    def __init__(self, places: Places, sentences: Sequence[Span], stretches: list[Stretch]) -> None: ...
