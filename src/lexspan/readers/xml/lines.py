"""Sets the text of legal XML in blocks, and notes where each unit's number and heading stand."""

import re
from typing import NamedTuple

from lexspan.readers.drafts import Draft
from lexspan.readers.flow import SPACE, Flow
from lexspan.text.block import Opens
from lexspan.text.parents import Item

WHITE_SPACE = re.compile(r"[ \t\r\n]+")
CLOSING_PUNCTUATION = re.compile(r"\s*[,;:\]”’»]|\s*\.(?!\s?[.\d])")


class Stretch(NamedTuple):
    draft: Draft
    start: int
    end: int


class Provision(Item):
    """An element that may be a unit. It is one if it `opens` something, and has a number or a heading."""

    def __init__(self, outer: "Provision | None", opens: Opens) -> None:
        super().__init__(None, outer.level + 1 if outer else 0, outer)
        self.opens = opens
        self.number: Stretch | None = None
        self.heading: Stretch | None = None
        self.role = ""  # of its element
        self.has_label = False  # its number stands over its text
        self.gap = SPACE  # between its number and that of a child on the same line


class Lines(Flow):
    """A block ends only when the next text comes, as a quotation mark or a full stop may yet belong to it."""

    def __init__(self) -> None:
        super().__init__()
        self.provision = Provision(None, "nothing")  # the innermost, which here is the whole document
        self.in_contents = False
        self.is_ending = False  # the next text starts a block,
        self.is_held = False  # unless the block so far only leads into it, as a number does
        self.takes_punctuation = False  # or it is what follows a quotation
        self._opening_marks = ""
        self._is_touching = False

    def add(self, text: str | None, shift: str = "") -> None:
        if not text:
            return
        text = WHITE_SPACE.sub(SPACE, text)
        if text.isspace():
            self.part(SPACE)
        elif self.takes_punctuation and CLOSING_PUNCTUATION.match(text):
            self.attach(text.strip())
            self.add(text[len(text.rstrip()) :])
        else:
            self.begin()
            if self._is_touching:
                self._gap, text = "", text.lstrip()
            if self._opening_marks:
                text = self._opening_marks + text.lstrip()
            self._opening_marks, self._is_touching, self.takes_punctuation = "", False, False
            if shift:
                self.write_shifted(text, shift)
            else:
                self.write(text)
            self.is_held = self._is_touching = text == "[" and self.length == 1

    def begin(self) -> None:
        """Readies the block that the next text goes into."""
        if self.is_ending and not self.is_held:
            self.end_block()
        elif self.is_ending:
            self.part(SPACE)
        self.is_ending = False
        if not self.length:
            self.block.item = self.provision
            self.block.kind = "contents" if self.in_contents else None

    def open_with(self, marks: str) -> None:
        """They will touch the next text."""
        self._opening_marks += marks

    def attach(self, marks: str) -> None:
        """They touch the last text."""
        if not marks:
            return
        if not self.length:
            self.begin()
        self._gap = ""
        self.write_exactly(self._opening_marks + (marks if self.length else marks.lstrip()))
        self._opening_marks = ""

    def touch(self) -> None:
        """The next text follows with no space, as after the dash of "Fees.—"."""
        self._is_touching = True

    def opens_with_word(self) -> bool:
        """As "Article 6" does, and "§ 6" and "Art. 6" do not."""
        return "".join(self._parts[:4])[:4].isalpha()

    def last_character(self) -> str:
        return self._parts[-1][-1:] if self._parts else ""

    def end_block(self) -> None:
        super().end_block()
        self.is_held = self._is_touching = self.takes_punctuation = False
