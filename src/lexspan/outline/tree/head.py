"""A unit on its way into the outline."""

from dataclasses import dataclass

from lexspan.outline.tree.styles import Reading


@dataclass(slots=True, eq=False)
class Head:
    """The number or heading that opens a unit."""

    start: int
    end: int  # of its number, or of its heading once that is found
    text_start: int  # past its number
    number: str | None = None
    heading: str | None = None
    reading: Reading | None = None  # of its number, if the search took it
    parent: "Head | None" = None  # as the search found it
    is_first: bool = False  # of its list
    level: int = 0  # of a heading, where the file gives it
    is_stated: bool = False  # the file itself states that level; else it was judged by the look of the page

    @property
    def is_titled(self) -> bool:
        """Whether its number names a division, as "Article 6" does."""
        return self.reading is not None and self.reading.rank > 0
