"""Finds the heading that follows a unit's number."""

import re
from collections import Counter
from typing import NamedTuple

from lexspan.languages.data import words_for
from lexspan.outline.tree.candidates import Kind
from lexspan.outline.tree.head import Head
from lexspan.text.letters import CAPITAL, SMALL
from lexspan.text.markers import LONGEST_NUMBERED_HEADING, PAUSE, PROSE

LONGEST_TITLE = 14  # words of a heading that its capitals alone show to be one
LONGEST_RUN_IN = 8  # words of one in small letters, with text after it on its line
# A guess counts only if this share of the units of its style seem to have headings.
SURE, LIKELY, DOUBTFUL = 0.0, 0.25, 0.7

REST_OF_LINE = re.compile(r"[^\r\n\f]*")
TO_NEXT_LINE = re.compile(r"\s*(?:#+ )?")
NEXT_WORD = re.compile(r"\r?\n[ \t]*(\S+)")
EMPHASIS = re.compile(r"(\*\*|__)(.{2,200}?)\1[.:]?")
STOP = re.compile(
    r"""[.:—–-]
    (?: (?<=\.) \s?[—–-]          # "In general.—"
      | (?<=[.:]) (?=\s|\Z)       # "Rent. The"
      | (?<=\s[—–-]) (?=\s) )     # "Rent – The"
    """,
    re.VERBOSE,
)
# "PAYMENT TERMS The buyer", or the same before a page number.
CAPITALS = re.compile(
    rf"{CAPITAL}(?:{CAPITAL}|[\s,;&/'’-]){{3,}}{CAPITAL}(?=\s+(?:{CAPITAL}{SMALL}|A {SMALL}|\d{{1,3}}\Z))"
)
SMALL_IN_TITLES = frozenset(words_for("small_in_titles"))


class Guess(NamedTuple):
    heading: str
    end: int  # past its punctuation
    needs: float  # SURE, LIKELY or DOUBTFUL


def add_headings(text: str, heads: list[Head], width: int) -> None:
    """Where form alone leaves a doubt, the other units of the same style decide. `width` is that of wrapped lines."""
    limits = [*(head.start for head in heads[1:]), len(text)]
    parents = {head.parent for head in heads}
    guesses = [
        guess_after(text, head, limit, head in parents, width) for head, limit in zip(heads, limits, strict=False)
    ]
    groups, annexes = [], 0  # each annex has its own habits
    for reading in (head.reading for head in heads if head.reading):
        annexes += reading.kind == Kind.ANNEX
        groups.append((annexes, reading.style))
    units = Counter(groups)
    headed = Counter(group for group, guess in zip(groups, guesses, strict=True) if guess)
    for head, group, guess in zip(heads, groups, guesses, strict=True):
        if guess and headed[group] >= max(guess.needs * units[group], 2 if guess.needs == DOUBTFUL else 1):
            head.heading, head.end = " ".join(guess.heading.split()), guess.end


def guess_after(text: str, head: Head, limit: int, has_children: bool, width: int) -> Guess | None:
    """`limit` is where the next unit starts."""
    start = head.text_start
    if text.startswith(("**", "__"), start) and text[start + 2 : start + 3].isspace():  # as in "**1.** Scope"
        start += 2
    is_below = not text[start : start + 1].strip()
    if is_below:
        start = past(TO_NEXT_LINE, text, start, limit)
    if start >= limit or (text[start].islower() and not head.is_titled):
        return None
    return FirstLine(text, head, start, limit, width, is_below, has_children).guess()


class FirstLine:
    """A unit's first line after its number. The heading may be all of it, or run in before the text.

    Attributes:
        is_below: It stands on a line below the number.
        is_whole: It is short enough for a heading, and no sentence goes on from it.
        is_open: It is whole, and has no closing punctuation.
        has_more: The unit has text or children after it.
        stop: The first period, colon or dash that could end a heading.
    """

    __slots__ = ("has_children", "has_more", "head", "is_below", "is_open", "is_whole", "line", "start", "stop", "text")

    def __init__(self, text: str, head: Head, start: int, limit: int, width: int, is_below: bool, has_children: bool):
        self.text, self.head, self.start, self.is_below, self.has_children = text, head, start, is_below, has_children
        line = self.line = unwrapped_line(text, start, limit, width)
        self.is_whole, self.has_more = False, has_children
        if len(line) <= LONGEST_NUMBERED_HEADING:
            following = past(TO_NEXT_LINE, text, start + len(line), limit)
            self.is_whole = head.is_titled or following == limit or not text[following].islower()
            self.has_more |= following < limit
        self.is_open = self.is_whole and line[-1] not in ".:—–" and not PAUSE.search(line[-10:])
        self.stop = self._first_stop()

    def guess(self) -> Guess | None:
        """The forms of a heading, from the surest."""
        line, is_titled = self.line, self.head.is_titled
        if line[0] in "*_" and (emphasis := EMPHASIS.match(line)):
            return Guess(emphasis[2].rstrip(".:"), self.start + emphasis.end(), SURE)
        if self.is_open and is_titled and (self.is_below or "§" in (self.head.number or "")):
            is_only_text = self.is_below and not self.has_more and len(line) >= 40
            return None if is_only_text else self._whole(SURE)
        if self.stop and (guess := self._title_before(self.stop)):
            return guess
        if self.is_open and (is_titled or not self.stop):
            if is_titled or (self.has_more and is_title(line)):
                return self._whole(SURE)
            return self._whole(DOUBTFUL) if self.has_more and line.count(" ") < 2 * LONGEST_TITLE else None
        return self._capitals() or self._whole_with_period() or self._short_sentence()

    def _first_stop(self) -> re.Match[str] | None:
        if not (stop := STOP.search(self.line)):
            return None
        following = self.line[stop.end() + 1 : stop.end() + 2]
        if stop[0] == "." and following.isdigit() and stop.start() < 16 and not self.line[:4].isupper():
            return None  # an abbreviation, as in "Nach Art. 5"
        return None if self.is_open and following.islower() else stop  # as in "Exception: use of a dog"

    def _whole(self, needs: float) -> Guess:
        return Guess(without_markup(self.line), self.start + len(self.line), needs)

    def _title_before(self, stop: re.Match[str]) -> Guess | None:
        """As in "In general.—The court" and "Force Majeure. No party"."""
        line, is_titled = self.line, self.head.is_titled
        words, end = line[: stop.start()].rstrip(), self.start + stop.end()
        has_text = stop.end() < len(line) or line[-1] == "—" or self.has_more
        if not words or words[0].islower() or not has_text:
            return None
        if stop[0][0] == "." and stop[0][-1] in "—–-" and len(words) <= LONGEST_NUMBERED_HEADING:
            return Guess(words, end, SURE)
        is_all_heading = self.is_open and is_titled and len(line.split()) <= LONGEST_TITLE
        if is_all_heading or not is_title(words):
            return None
        return Guess(words, end, SURE if is_titled or words.isupper() else LIKELY)

    def _capitals(self) -> Guess | None:
        capitals = not self.is_below and CAPITALS.match(self.line)
        if not capitals or len(capitals[0].split()) > LONGEST_TITLE:
            return None
        return Guess(capitals[0], self.start + capitals.end(), LIKELY if len(capitals[0]) > 12 else DOUBTFUL)

    def _whole_with_period(self) -> Guess | None:
        """As in "Chapitre II : Des baux.". Only an article's or a section's can be long."""
        line, head = self.line, self.head
        if not (self.is_whole and self.has_more and line[-1] == "." and line[0] != "."):
            return None
        is_long = line.count(" ") >= LONGEST_RUN_IN and not (head.number or "").isalnum()
        if not head.is_titled and (self.is_below or is_long):
            return None
        is_group = head.is_titled and self.has_children and (line.isupper() or ":" in self.text[head.end : self.start])
        return Guess(line[:-1], self.start + len(line), SURE if is_group else DOUBTFUL)

    def _short_sentence(self) -> Guess | None:
        """As in "Late payment. The buyer"."""
        if self.is_below or not self.stop or self.stop[0] != "." or self.stop.end() == len(self.line):
            return None
        words = self.line[: self.stop.start()].rstrip()
        is_short = 0 < len(words.split(maxsplit=LONGEST_RUN_IN)) <= LONGEST_RUN_IN
        return Guess(words, self.start + self.stop.end(), DOUBTFUL) if is_short else None


def unwrapped_line(text: str, start: int, limit: int, width: int) -> str:
    """The rest of the line, with the lines into which it was wrapped. It is cut off past the longest heading."""
    limit = min(limit, start + LONGEST_NUMBERED_HEADING + 2)
    end = past(REST_OF_LINE, text, start, limit)
    while width and text[end - 1] not in ".:" and (word := NEXT_WORD.match(text, end, limit)):
        length = end - text.rfind("\n", max(0, end - 2 * width), end) - 1
        would_fit = length + 1 + len(word[1]) <= width
        if would_fit and not (word[1][0].islower() and 2 * length > width):
            break
        end = past(REST_OF_LINE, text, word.start(1), limit)
    return text[start:end].rstrip() or text[start]


def past(pattern: re.Pattern[str], text: str, start: int, limit: int) -> int:
    found = pattern.match(text, start, limit)
    return found.end() if found else start


def is_title(words: str) -> bool:
    """Whether they are few, and in title case or in capitals."""
    if not 2 < len(words) <= 10 * LONGEST_TITLE or words.count(" ") >= LONGEST_TITLE or not words[0].isupper():
        return False
    return SMALL_IN_TITLES.issuperset(PROSE.findall(words))


def without_markup(heading: str) -> str:
    """Without Markdown's marks, and without brackets that enclose it all."""
    heading = heading.strip("*_# ") or heading
    if heading[0] == "(" and heading.find(")") == len(heading) - 1 > 1:
        return heading[1:-1]
    return heading if "[" in heading else heading.removesuffix("]") or heading
