Bounds = tuple[float, float, float, float]  # left, top, right, bottom

class Boxes:
    def listed(self) -> list[Bounds]: ...

class Drawings:
    across: Boxes
    down: Boxes
    shades: Boxes
    pictures: Boxes
    curves: int
    def __init__(self, page: object, sheet: Bounds, turn: int) -> None: ...
    def level(self, box: Bounds) -> Bounds: ...
    def strike(self, box: Bounds) -> None: ...
