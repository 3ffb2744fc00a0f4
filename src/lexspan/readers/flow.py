"""Gathers the running text of a DOCX or an HTML page into blocks."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from lexspan.readers.drafts import RAISED, Draft, NoteMark
from lexspan.readers.links import Anchor, LinkTo

Node = TypeVar("Node")
SPACE, LINE, TAB = " ", "\n", "\t"
STRENGTH = ("", SPACE, LINE, TAB)  # of several gaps in a row, the strongest stands
MOST_PARTS_OF_A_LINK = 50  # runs of text
RAISED_WITH_SIGN = RAISED | str.maketrans("+-−", "⁺⁻⁻")
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
LEVELLED = {raised: digit for digit, raised in RAISED.items()}
RAISED_PARAGRAPH_NUMBER = re.compile(r"[⁰¹²³⁴-⁹]+(?=\s)")  # as Swiss statutes print theirs


def walk(root: Node, visit: Callable[[Node], Iterable[Node] | None]) -> None:
    """Like recursion, to any depth: `visit` gives the nodes to go into, and as a generator it resumes after each."""
    stack = [iter([root])]
    while stack:
        for node in stack[-1]:
            if (inside := visit(node)) is not None:
                stack.append(iter(inside))
                break
        else:
            stack.pop()


class Position(NamedTuple):
    block: Draft
    parts: int


class Flow:
    """`block` describes the block that is being written, and gets its text when it ends."""

    def __init__(self) -> None:
        self.drafts: list[Draft] = []
        self.waiting_anchors: list[str] = []  # they go to the start of the next text
        self._begin_block()

    def _begin_block(self) -> None:
        self.block = Draft("")
        self.length = 0
        self._parts: list[str] = []
        self._gap, self._is_word_over = "", False

    def write(self, text: str) -> None:
        """White space at its edges counts as a gap of one space."""
        if text[:1].isspace():
            self.part(SPACE)
        if stripped := text.strip():
            self.write_exactly(stripped)
            if text[-1].isspace():
                self._gap = SPACE

    def write_exactly(self, text: str) -> None:
        length = len(text)
        if self.length:
            if self._is_word_over and not self._gap and text[:1].isalnum() and self._parts[-1][-1:].isalnum():
                self._gap = SPACE
            text = self._gap + text
        self._parts.append(text)
        self.length += len(text)
        self._gap, self._is_word_over = "", False
        if self.waiting_anchors:
            self.place_anchors(self.length - length)

    def write_shifted(self, text: str, shift: str) -> None:
        """A "super" or "sub" number must not join the number before it."""
        before = self._parts[-1][-1:] if self._parts and not (self._gap or text[:1].isspace()) else ""
        if shift == "sub":
            self.write(text.translate(LOWERED) if before.isdecimal() or before == "/" else text)
        elif re.fullmatch(r"\s*[-−+]\d*\s*", text) and before.isalnum():
            self.write(text.translate(RAISED_WITH_SIGN))
        elif "[" in before + text or (re.search(r"[^\W\d]", text) and not before.isdigit()):
            self.write(text)
        else:
            self.write(text.translate(RAISED))

    def write_number(self, number: str, counted: bool) -> None:
        self.block.number, self.block.counted = number, counted
        self.write_exactly(number)
        self._gap = TAB

    def mark(self, length: int, note: Hashable) -> None:
        """Ties the last characters that were written to a footnote."""
        written = "".join(self._parts[-length:])[-length:].lstrip() if length > 0 else ""
        self.block.marks.append(NoteMark(self.length - len(written), self.length, note))

    def place_anchors(self, at: int) -> None:
        self.block.marks += [NoteMark(at, at, Anchor(name)) for name in self.waiting_anchors]
        self.waiting_anchors.clear()

    def position(self) -> Position:
        return Position(self.block, len(self._parts))

    def link(self, start: Position, link: LinkTo) -> None:
        """Makes a link of what was written since `start`, as far as that lies in this block."""
        first = max(start.parts if start.block is self.block else 0, bool(self.block.number))
        if len(self._parts) - first <= MOST_PARTS_OF_A_LINK and (written := "".join(self._parts[first:]).lstrip()):
            self.block.marks.append(
                NoteMark(self.length - len(written), self.length - len(written) + len(written.rstrip()), link)
            )

    def part(self, gap: str) -> None:
        """Two line breaks end the block."""
        if gap == self._gap == LINE and self.length:
            self.end_block()
        elif STRENGTH.index(gap) > STRENGTH.index(self._gap):
            self._gap = gap

    def keep_words_apart(self) -> None:
        """Puts a space here if letters or figures would touch."""
        self._is_word_over = True

    def end_block(self) -> None:
        if not self.length:
            return
        text = "".join(self._parts).rstrip()
        if self.block.kind != "footnote" and not self.block.number and (number := RAISED_PARAGRAPH_NUMBER.match(text)):
            text = number[0].translate(LEVELLED) + text[number.end() :]
        if text:
            self.block.text = text
            self.drafts.append(self.block)
        self._begin_block()

    @contextmanager
    def apart(self) -> Iterator[list[Draft]]:
        """Gathers the blocks of a cell or a note in a list of their own."""
        self.end_block()
        outer, self.drafts = self.drafts, []
        yield self.drafts
        self.end_block()
        self.drafts = outer
