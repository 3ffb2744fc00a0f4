from lexspan.outline.tree.head import Head

DOUBTFUL: float

class Guess:
    heading: str
    end: int
    needs: float

def guess_after(text: str, head: Head, limit: int, has_children: bool, width: int) -> Guess | None: ...
def is_title(words: str) -> bool: ...
def without_markup(heading: str) -> str: ...
