"""Finds the heading that follows a unit's number."""

import re
from collections import Counter
from itertools import accumulate
from typing import NamedTuple

from lexspan.outline.tree.head import Head
from lexspan.outline.tree.styles import ANNEX_STYLES
from lexspan.text.markers import PAUSE, PROSE

LONGEST = 300  # characters
LONGEST_TITLE = 14  # words of a heading that its capitals alone show to be one
LONGEST_RUN_IN = 8  # words of one in small letters, with text after it on its line
# For a guess to count, this share of its style's units must seem to have headings.
SURE, LIKELY, DOUBTFUL = 0.0, 0.25, 0.7

LINE = re.compile(r"[^\r\n\f]*")
SPACE = re.compile(r"\s*")
NEXT_LINE = re.compile(r"\s*(?:#+ )?")
NEXT_WORD = re.compile(r"\r?\n[ \t]*(\S+)")
EMPHASIS = re.compile(r"(\*\*|__)(.{2,200}?)\1[.:]?")
# A period with a dash, a period or colon, or a dash between spaces. To open with one set of marks is fastest.
FIRST_STOP = re.compile(r"[.:—–-](?:(?<=\.)\s?[—–-]|(?<=[.:])(?=\s|\Z)|(?<=\s[—–-])(?=\s))")
# A run of words in capitals, before a sentence.
CAPITALS = re.compile(r"[A-ZÀ-Þ][A-ZÀ-Þ\s,;&/'’-]{3,}[A-ZÀ-Þ](?=\s+(?:[A-ZÀ-Þ][a-zß-ÿ]|A [a-z]|\d{1,3}\Z))")
LINKS = re.compile(r"\b(?:and|the|for|with|from|upon|under|into|not|its|after|between|against|without|etc|non)\b")


class Guess(NamedTuple):
    heading: str
    end: int  # past its punctuation
    needs: float  # SURE, LIKELY or DOUBTFUL


def add_headings(text: str, heads: list[Head], end: int, width: int) -> None:
    """Where form alone leaves a doubt, the other units of the same style decide. `width` is that of wrapped lines."""
    limits = [*(head.start for head in heads[1:]), end]
    parents = {head.parent for head in heads}
    guesses = [guess(text, head, limit, head in parents, width) for head, limit in zip(heads, limits, strict=False)]
    annexes = accumulate(head.style in ANNEX_STYLES for head in heads)
    styles = list(zip(annexes, (head.style for head in heads), strict=True))  # each annex has its own habits
    units = Counter(styles)
    headed = Counter(style for style, found in zip(styles, guesses, strict=True) if found)
    for head, style, found in zip(heads, styles, guesses, strict=True):
        if found and headed[style] >= max(found.needs * units[style], 1 + (found.needs == DOUBTFUL)):
            head.heading, head.end = " ".join(found.heading.split()), found.end


def guess(text: str, head: Head, limit: int, has_children: bool, width: int) -> Guess | None:
    start = head.text_start
    if text[start : start + 2] in ("**", "__") and text[start + 2 : start + 3].isspace():  # as in "**1.** Scope"
        start += 2
    is_below = not text[start : start + 1].strip()
    if is_below:
        start = past(NEXT_LINE, text, start, limit)
    if start >= limit or (text[start].islower() and not head.is_titled):
        return None
    line = line_at(text, start, limit, width)
    end = start + len(line)
    if emphasis := EMPHASIS.match(line):
        return Guess(emphasis[2].rstrip(".:"), start + emphasis.end(), SURE)
    is_whole = len(line) <= LONGEST
    following = past(NEXT_LINE, text, end, limit)
    has_more = has_children or (is_whole and following < limit)
    if not head.is_titled and following < limit and text[following].islower():
        is_whole = False  # the sentence goes on
    is_open = is_whole and line[-1] not in ".:—–" and not PAUSE.search(line[-10:])
    if is_open and head.is_titled and (is_below or "§" in (head.number or "")):
        return Guess(bare(line), end, SURE) if has_more or not is_below or len(line) < 40 else None
    stop = FIRST_STOP.search(line)
    if (
        stop
        and stop[0] == "."
        and line[stop.end() + 1 : stop.end() + 2].isdigit()
        and stop.start() < 16
        and not line[:4].isupper()
    ):
        stop = None  # an abbreviation, as in "Nach Art. 5"
    if stop and is_open and line[stop.end() + 1 : stop.end() + 2].islower():
        stop = None  # as in "Exception: use of a dog"
    first = line[: stop.start()].rstrip() if stop else line
    if stop and first and (stop.end() < len(line) or line[-1] == "—" or has_more) and not first[0].islower():
        if stop[0][0] == "." and stop[0][-1] in "—–-" and len(first) <= LONGEST:
            return Guess(first, start + stop.end(), SURE)
        if is_title(first) and not (is_open and head.is_titled and len(line.split()) <= LONGEST_TITLE):
            return Guess(first, start + stop.end(), SURE if head.is_titled or first.isupper() else LIKELY)
    if is_open and (head.is_titled or not stop):
        if head.is_titled or (has_more and is_title(line)):
            return Guess(bare(line), end, SURE)
        return Guess(bare(line), end, DOUBTFUL) if has_more and line.count(" ") < 2 * LONGEST_TITLE else None
    if (capitals := CAPITALS.match(line)) and len(capitals[0].split()) <= LONGEST_TITLE and not is_below:
        return Guess(capitals[0], start + capitals.end(), LIKELY if len(capitals[0]) > 12 else DOUBTFUL)
    if is_whole and line[-1] == "." and has_more and line[0] != "." and (head.is_titled or not is_below):
        is_group = head.is_titled and has_children and (line.isupper() or ":" in text[head.end : start])
        if could_be_heading(line, head):
            return Guess(line[:-1], end, SURE if is_group else DOUBTFUL)
    if stop and stop[0] == "." and stop.end() < len(line) and 0 < len(first.split()) <= LONGEST_RUN_IN and not is_below:
        return Guess(first, start + stop.end(), DOUBTFUL)
    return None


def could_be_heading(line: str, head: Head) -> bool:
    """Only an article's or a section's can be long."""
    return head.is_titled or (head.number or "").isalnum() or line.count(" ") < LONGEST_RUN_IN


def line_at(text: str, start: int, limit: int, width: int) -> str:
    """The rest of the line, with the lines into which it was wrapped. It is cut off past the longest heading."""
    limit = min(limit, start + LONGEST + 2)
    end = past(LINE, text, start, limit)
    while width and text[end - 1] not in ".:" and (word := NEXT_WORD.match(text, end, limit)):
        length = end - text.rfind("\n", max(0, end - 2 * width), end) - 1
        if length + 1 + len(word[1]) <= width and not (word[1][0].islower() and 2 * length > width):
            break
        end = past(LINE, text, word.start(1), limit)
    return text[start:end].rstrip() or text[start]


def past(pattern: re.Pattern[str], text: str, start: int, limit: int) -> int:
    found = pattern.match(text, start, limit)
    return found.end() if found else start


def is_title(words: str) -> bool:
    """Whether they are few, and in title case or in capitals."""
    if len(words) > 10 * LONGEST_TITLE or words.count(" ") >= LONGEST_TITLE or not words[0].isupper():
        return False
    return len(words) > 2 and not PROSE.search(LINKS.sub("", words))


def bare(heading: str) -> str:
    """Without Markdown's marks, and without brackets that enclose it all."""
    heading = heading.strip("*_# ") or heading
    if heading[0] == "(" and heading.find(")") == len(heading) - 1 > 1:
        return heading[1:-1]
    return heading if "[" in heading else heading.removesuffix("]") or heading
