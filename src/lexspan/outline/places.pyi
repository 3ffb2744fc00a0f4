from lexspan.outline.tree.outline import Outline

class Place:
    unit: int
    citation: str | None

class Places:
    outline: Outline
    def __init__(self, outline: Outline) -> None: ...
    def unit_at(self, offset: int) -> int: ...
    def of(self, start: int, end: int) -> Place: ...
