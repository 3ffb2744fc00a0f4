from collections.abc import Callable, Iterator

from lexspan.outline.chunks import Sizing
from lexspan.outline.pieces import Pieces
from lexspan.outline.places import Places

class Packer:
    def __init__(self, places: Places, pieces: Pieces, context_at: Callable[[int], str], sizing: Sizing) -> None: ...
    def __iter__(self) -> Iterator[tuple[int, int, str]]: ...
