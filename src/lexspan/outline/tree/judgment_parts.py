"""Finds the lines that divide a judgment: the titles of its parts, and the headings between its paragraphs."""

import re

from lexspan.languages.data import Language, words_for
from lexspan.outline.tree.candidates import Kind, Place
from lexspan.outline.tree.head import Head
from lexspan.outline.tree.source import Source, lies_in, starting_in
from lexspan.outline.tree.titles import tidied
from lexspan.text.letters import folded, pattern_of
from lexspan.text.markers import LONGEST_HEADING, LONGEST_NUMBERED_HEADING, STOP, is_heading, marker_at
from lexspan.text.offsets import Offsets

MOST_HEADINGS = 4  # on top of each other
LONGEST_OPINION_TITLE = 16  # words
LONGEST_OPENING = 40  # characters
LINE = re.compile(r"\S(?:[^\r\n\f]*\S)?")
NO_LETTERS = re.compile(r"[\W_]+")
TITLES = frozenset(NO_LETTERS.sub("", folded(title)) for title in words_for("judgment_parts"))
LABELS = frozenset(map(str.lower, words_for("paragraph_labels")))
ORDER = re.compile(rf"(?i){pattern_of(words_for('order_openings'))}(?!\w)")
OPINION = re.compile(rf"(?i)\b{pattern_of(words_for('separate_opinions'))}\b")


def part_titles(source: Source, language: Language) -> list[Head]:
    """An annex and a separate opinion have the role "addition", as they may have paragraph numbers of their own."""
    text, titles = source.text, []
    annexes = {x.start: x for x in source.candidates if x.reading.kind == Kind.ANNEX and x.place <= Place.LINE_START}
    for found in LINE.finditer(text):
        (start, end), line = found.span(), found[0]
        is_short = len(line) <= LONGEST_HEADING
        if is_short and (annex := annexes.get(start)) and is_heading(line):
            heading = tidied(text[annex.text_start : end]) or None
            title = Head(start, end, annex.text_start, text[start : annex.number_end], heading, role="addition")
        elif is_short and is_part_title(line):
            title = Head(start, end, start, None, unspaced(tidied(line)), role="part")
        elif opening := order_opening(line):
            name = language.words.get("order", [opening[0]])[0]
            title = Head(
                start + opening.start(), start + opening.end(), start + opening.start(), None, name, role="part"
            )
        elif is_short and is_opinion_title(line):
            title = Head(start, end, start, None, tidied(line), role="addition")
        else:
            continue
        if not (source.is_quoted(start) or lies_in(source.contents, start)):
            titles.append(title)
    return titles


def is_part_title(line: str) -> bool:
    """Its letters may be spaced out, as in "G r ü n d e :". One with a number is a heading within a part."""
    return not line[0].islower() and NO_LETTERS.sub("", folded(line)) in TITLES and not line.endswith((",", ";"))


def order_opening(line: str) -> re.Match[str] | None:
    """The words open or end a line that leads into the order. "For these reasons, I agree." leads into nothing."""
    if (opening := ORDER.match(line)) and (
        opening[0].isupper() or (len(line) <= LONGEST_HEADING and not STOP.search(line))
    ):
        return opening
    ending = ORDER.search(line, max(len(line) - LONGEST_OPENING, 0)) if line.endswith(":") else None
    return ending if ending and ending.end() >= len(line) - 2 else None


def is_opinion_title(line: str) -> bool:
    """As in "JUDGE ALDER (dissenting):" and "Alder, J., concurring."."""
    found = OPINION.search(line)
    if not found or line[0].islower() or line.count(" ") >= LONGEST_OPINION_TITLE or marker_at(line):
        return False
    return line.isupper() or not found.start() or line[: found.start()].rstrip()[-1] in ",("


def unspaced(title: str) -> str:
    return title.replace(" ", "") if all(len(word) == 1 for word in title.split()) else title


def heading_lines_before(source: Source, offset: int, floor: int) -> list[Offsets]:
    """The headings that stand right above a paragraph, and after the first line of the text at `floor`."""
    text, headings = source.text, []
    window = max(floor, offset - MOST_HEADINGS * LONGEST_NUMBERED_HEADING)
    lines = [found.span() for found in LINE.finditer(text, window, offset)]
    lines = lines[1:] if (window and text[window - 1] not in "\r\n") or starts_paragraph(source, window) else lines
    marked = {block.start for block in starting_in(source.headings, window, offset)}
    if lines and text[slice(*lines[-1])].lower().rstrip(".") in LABELS:
        lines.pop()
    for start, end in reversed(lines[-MOST_HEADINGS:]):
        line = text[start:end]
        if not (start in marked or is_part_title(line) or could_be_heading(line)) or source.is_quoted(start):
            break
        headings.append((start, end))
    # Below a line that was left open, a short one only ends the sentence.
    while headings and source.width and not source.has_blocks and is_wrapped_into(source, headings[-1][0]):
        headings.pop()
    return headings[::-1]


def starts_paragraph(source: Source, offset: int) -> bool:
    """Whether the text of a number starts there."""
    return any(each.text_start == offset for each in source.scanned_in(max(offset - 30, 0), offset))


def could_be_heading(line: str) -> bool:
    if "\t" in line[12:] or not any(map(str.isalpha, line)):
        return False
    if marker := marker_at(f"{line}\n"):
        title = line[marker.text_start :]
        return bool(marker.numeral) and (not title or (title[0].isupper() and is_heading(title)) or is_heading(line))
    return line[0].isupper() and (is_heading(line) or (line.endswith("?") and len(line) <= LONGEST_HEADING))


def is_wrapped_into(source: Source, start: int) -> bool:
    before = source.text[max(start - 2 * source.width, 0) : start]
    last_line = before.rstrip().rpartition("\n")[2]
    return (
        before[len(before.rstrip()) :].count("\n") < 2
        and 2 * len(last_line) > source.width
        and not STOP.search(last_line)
    )
