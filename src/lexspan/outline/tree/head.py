"""A unit on its way into the outline."""

from dataclasses import dataclass


@dataclass(slots=True, eq=False)
class Head:
    """The number or heading that opens a unit."""

    start: int
    end: int  # of its number, or of its heading once that is found
    text_start: int  # past its number
    number: str | None = None
    heading: str | None = None
    style: int = -1  # of its number, if the search took it
    is_titled: bool = False  # its number names a division, as "Article 6" does
    parent: "Head | None" = None  # as the search found it
    is_first: bool = False  # of its list
    level: int = 0  # of a heading, where the file gives it
