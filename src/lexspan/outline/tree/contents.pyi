from lexspan.outline.tree.candidates import Candidates
from lexspan.text.offsets import Offsets

def contents_in(source: str, found: Candidates) -> list[Offsets]: ...
