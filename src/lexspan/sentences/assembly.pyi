from collections.abc import Sequence

from lexspan.text.span import Span

def assemble(text: str, offsets: Sequence[int], reading: bool, edges: set[int] | None = None) -> list[Span]: ...
