"""Finds the lines that divide a judgment: the titles of its parts, and the headings between its paragraphs."""

import re
from itertools import islice

from lexspan.languages.data import Language, words_for
from lexspan.outline.citations import Role
from lexspan.outline.tree.candidates import Candidate, Kind, Place
from lexspan.outline.tree.head import Head
from lexspan.outline.tree.source import Source, lies_in, starting_in
from lexspan.outline.tree.titles import tidied
from lexspan.text.letters import folded, pattern_of
from lexspan.text.markers import LONGEST_HEADING, LONGEST_NUMBERED_HEADING, PROSE, STOP, is_heading, marker_at
from lexspan.text.offsets import Offsets, past_spaces
from lexspan.text.plain import LINE

MOST_HEADINGS = 4  # on top of each other
LONGEST_OPINION_TITLE = 16  # words
LONGEST_ORDER_OPENING = 250  # characters
NO_LETTERS = re.compile(r"[\W_]+")
UP_TO_COLON = re.compile(r"[^.:]*:")
OPINION = re.compile(rf"(?i)\b{pattern_of(words_for('separate_opinions'))}\b")
LABELS = frozenset(map(str.lower, words_for("paragraph_labels")))


def letters_of(text: str) -> str:
    """Titles are compared so, as their letters may be spaced out: "G r ü n d e :"."""
    return NO_LETTERS.sub("", folded(text))


PARTS, ORDERS, ORDER_OPENINGS, ORDER_ENDINGS = (
    tuple(map(letters_of, words_for(role)))
    for role in ("judgment_parts", "order_titles", "order_openings", "order_endings")
)


def part_titles(source: Source, language: Language) -> list[Head]:
    text, titles = source.text, []
    annexes = {x.start: x for x in source.candidates if x.reading.kind == Kind.ANNEX and x.place <= Place.LINE_START}
    for found in LINE.finditer(text):
        (start, end), line = found.span(), found[0]
        is_short = len(line) <= LONGEST_HEADING
        if is_short and (annex := annexes.get(start)) and is_heading(line):
            heading = tidied(text[annex.text_start : end]) or None
            title = Head(start, end, annex.text_start, text[start : annex.number_end], heading, role="addition")
        elif is_short and is_part_title(line):
            title = title_of(text, start, end, "order" if letters_of(line) in ORDERS else "part")
        elif leads_into_order(text, start, line):
            title = Head(start, end, start, None, language.words.get("order", [line])[0], role="order")
        elif is_short and is_opinion_title(line):
            title = title_of(text, start, end, "addition")
        else:
            continue
        if not (source.is_quoted(start) or lies_in(source.contents, start)):
            titles.append(title)
    return titles


def title_of(text: str, start: int, end: int, role: Role) -> Head:
    return Head(start, end, start, None, unspaced(tidied(text[start:end])) or text[start:end], role=role)


def is_part_title(line: str) -> bool:
    """One with a number is only a heading within a part."""
    return not line[0].islower() and letters_of(line) in PARTS + ORDERS and not line.endswith((",", ";"))


def leads_into_order(text: str, start: int, line: str) -> bool:
    """As "On those grounds, the Court rules:" does, and "PAR CES MOTIFS" in capitals."""
    if line[0].isupper() and letters_of(line[:60]).startswith(ORDER_OPENINGS):
        return line[:8].isupper() or bool(UP_TO_COLON.match(text, start, start + LONGEST_ORDER_OPENING))
    return line[-1] == ":" and letters_of(line[-60:]).endswith(ORDER_ENDINGS) and not line[0].isdigit()


def first_title_after(source: Source, paragraph: Candidate, end: int) -> Head | None:
    """No paragraph follows the last one to show where it ends, so any heading does that."""
    text = source.text
    for found in islice(LINE.finditer(text, past_spaces(text, paragraph.text_start), end), 1, None):
        is_set_off = text[max(found.start() - 20, 0) : found.start()].rstrip()[-1:] in '.”’")'
        is_title = could_be_heading(found[0]) or (len(found[0]) <= LONGEST_HEADING and is_named(found[0]))
        following = past_spaces(text, found.end())
        is_wrapped = text[following : following + 1].islower() or len(PROSE.findall(found[0])) > 2
        if is_set_off and is_title and not is_wrapped and not source.is_quoted(found.start()):
            return title_of(text, *found.span(), "addition")
    return None


def is_named(line: str) -> bool:
    """It is in capitals, or it ends in a judge's abbreviated title, as "Judgment of Birch J." does."""
    return line.isupper() or (line.count(" ") < LONGEST_OPINION_TITLE / 2 and line[-1] == "." and line[-2:-1].isupper())


def is_opinion_title(line: str) -> bool:
    """As in "JUDGE ALDER (dissenting):" and "Alder, J., concurring."."""
    found = OPINION.search(line)
    if not found or line[0].islower() or line.count(" ") >= LONGEST_OPINION_TITLE or marker_at(line):
        return False
    return line.isupper() or not found.start() or line[: found.start()].rstrip()[-1] in ",("


def unspaced(title: str) -> str:
    return title.replace(" ", "") if all(len(word) == 1 for word in title.split()) else title


def heading_lines_before(source: Source, offset: int, previous: Candidate | None, start: int) -> list[Offsets]:
    """The headings that stand right above a paragraph, in a part that opens at `start`."""
    text, headings = source.text, []
    floor = past_spaces(text, previous.text_start) if previous else start
    window = max(floor, offset - MOST_HEADINGS * LONGEST_NUMBERED_HEADING)
    lines = [found.span() for found in LINE.finditer(text, window, offset)]
    if previous or window > floor:
        del lines[:1]  # it is the previous paragraph's own first line, or only the end of a line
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


def could_be_heading(line: str) -> bool:
    if "\t" in line[12:] or not any(map(str.isalpha, line)):
        return False
    if line[-1] == "." and PROSE.search(line[:-1]):
        return False
    if marker := marker_at(f"{line}\n"):
        title = line[marker.text_start :]
        return bool(marker.numeral) and (not title or (title[0].isupper() and is_heading(title)) or is_heading(line))
    return line[0].isupper() and (is_heading(line) or (line.endswith("?") and len(line) <= LONGEST_HEADING))


def is_wrapped_into(source: Source, start: int) -> bool:
    before = source.text[max(start - 2 * source.width, 0) : start]
    last_line = before.rstrip().rpartition("\n")[2]
    is_next_line = before[len(before.rstrip()) :].count("\n") < 2
    return is_next_line and 2 * len(last_line) > source.width and not STOP.search(last_line)
