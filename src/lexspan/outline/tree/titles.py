"""Finds the headings that stand on lines of their own: those that a file marks, or else those that look so."""

import re
from bisect import bisect
from collections import Counter

from lexspan.outline.tree.first_line import is_title, without_markup
from lexspan.outline.tree.head import Head
from lexspan.text.block import Block
from lexspan.text.letters import CAPITAL, SMALL
from lexspan.text.offsets import Offsets, past_spaces

LONGEST = 10  # words of a title over prose
MOST_REPEATS = 2  # a line that comes more often is a page's header or a form's label
# A long line that opens as a sentence does, and has two words in small letters side by side.
PROSE_AHEAD = re.compile(rf"\s*(?:{CAPITAL}|[“\"„«])(?=[^\r\n]{{50}})[^\r\n]{{0,200}}?\b{SMALL}{{2,}}\s+\w*{SMALL}\s")
# A form's field, a table's row, an address, two sentences, or a page number.
NO_TITLE = re.compile(rf":(?!\Z| {SMALL})|[\t_@]|\w{{3}}\.\s{CAPITAL}|\b\d{{1,3}}\Z")
CLOSED = re.compile(r"(?:[.!?:;][\"”’»)]*|\d)\s*\Z")


def with_given_titles(text: str, heads: list[Head], headings: list[Block]) -> list[Head]:
    """A heading in which a numbered unit starts is that unit's. Any other opens a unit."""
    starts, titles = [head.start for head in heads], []
    for block in headings:
        index = bisect(starts, block.start - 1)
        before = heads[index - 1] if index else None
        following = starts[index] if index < len(heads) else len(text)
        if following < block.end and not text[block.start : following].strip("#*_[ "):
            head, limit = heads[index], starts[index + 1] if index + 1 < len(heads) else block.end
            head.start, head.level, head.is_stated = block.start, block.level, block.stated
            rest = text[head.text_start : min(block.end, limit)].rstrip()
            if rest.strip("*_.: ") and not (head.heading and head.end < block.end - 2 and len(rest.split()) > LONGEST):
                head.heading, head.end = tidied(rest), head.text_start + len(rest)
        elif before and before.end > block.start:  # on the line below its number
            continue
        elif before and not before.heading and not text[before.text_start : block.start][:9].strip("# \r\n"):
            before.heading, before.end = tidied(text[block.start : block.end]), min(block.end, following)
        elif own := text[block.start : min(block.end, following)].rstrip():
            number = block.number if block.stated and block.number and own.startswith(block.number) else None
            heading = tidied(own.removeprefix(number or "")) or None
            titles.append(Head(block.start, block.start + len(own), block.start, number, heading, level=block.level))
            titles[-1].is_stated = block.stated
    return sorted(heads + titles, key=lambda head: head.start)


def with_guessed_titles(text: str, heads: list[Head], lines: list[Offsets]) -> list[Head]:
    """`lines` are short, and have no closing punctuation. A title comes after complete text, and before more."""
    starts, titles = [head.start for head in heads], []
    repeats = Counter(text[start:end] for start, end in lines)
    for start, end in lines:
        line, index = text[start:end], bisect(starts, start)
        before, after = heads[index - 1] if index else None, heads[index] if index < len(heads) else None
        if repeats[line] > MOST_REPEATS or (before and before.end > start) or not could_be_title(line):
            continue
        follows_head = before and before.heading and start - before.end < 5
        if not (follows_head or CLOSED.search(text, max(0, start - 20), start)):
            continue
        if after and past_spaces(text, end) >= after.start:
            leads_in = after.is_first and not (after.is_titled or after.heading or is_title(line))
            is_shown = not (leads_in or text[after.text_start : after.text_start + 1].islower())
        else:
            is_shown = not follows_head and is_short_title(line) and bool(PROSE_AHEAD.match(text, end))
        if is_shown:
            titles.append(Head(start, end, start, None, tidied(line)))
    if not heads and len(titles) < 2:
        return []
    return sorted(heads + titles, key=lambda head: head.start)


def could_be_title(line: str) -> bool:
    words = line.split()
    is_spaced_out = all(len(word) == 1 for word in words)  # as in "G r ü n d e"
    if line.endswith(":") and len(words) > 1 and not (line.isupper() or is_spaced_out):
        return False
    return len(line) >= 4 and not NO_TITLE.search(line)


def is_short_title(line: str) -> bool:
    words = [word for word in line.split() if len(word) > 1]
    return not line[-1].isdigit() and (len(words) < 5 or (len(words) <= LONGEST and is_title(line)))


def tidied(heading: str) -> str:
    return " ".join(without_markup(heading.strip() or " ").rstrip(".:").split())
