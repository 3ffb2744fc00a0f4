"""Mends the search's result where its own numbers speak against it."""

import re
from collections import Counter
from collections.abc import Iterator

from lexspan.languages.data import words_for
from lexspan.outline.tree.candidates import Kind
from lexspan.outline.tree.head import Head, numbered_head
from lexspan.outline.tree.styles import SERIES, STYLES
from lexspan.text.letters import CAPITAL, pattern_of
from lexspan.text.markers import LONGEST_HEADING
from lexspan.text.numerals import INSERTIONS, spelt
from lexspan.text.offsets import Offsets, past_spaces

MOST_MISSING, MOST_MISSING_ARTICLES = 3, 12  # numbers in a row that are looked for again
LONGEST_DEFINITION_OPENING = 400  # characters
PREAMBLE_STYLES = {STYLES.index(name) for name in ("(1)", "(A)")}
BODY_STYLES = {STYLES.index(name) for name in ("(A)", "A.", "1.", "1")}
ITEMS = {Kind.LETTER, Kind.ROMAN, Kind.FIGURE, Kind.CAPITAL}
DEFINITION = re.compile(rf"[\"“«„‘][^\"“”«»„‘\r\n]{{1,80}}?[\"”»“’](?::|,?\s+{pattern_of(words_for('defining'))}\b)")
AFTER_NUMBER = re.compile(rf"\.?(?=\s*[\"“]?{CAPITAL}|\s+\(\w\)\s)")
BEFORE_SENTENCE = re.compile(r"(?:[\r\n]|[.;\d]\s|\s\s)\s*(?:\w{1,3} )?\Z")
BEFORE_UNIT = re.compile(r"(?:[\r\n][«“\"]?|[.:;\]][\"”)]?\s|; \w{1,3} |\s\s)\s*\Z")


def without_strays(heads: list[Head]) -> list[Head]:
    """Drops each number that stands alone, as a date's or a name's initial does. The units below it move up."""
    last_of_style: dict[int | None, Head] = {}
    last_child: dict[Head | None, Head] = {}
    supported: set[Head] = set()
    for head in heads:
        sibling, last = last_child.get(head.parent), last_of_style.get(head.style)
        # A letter that comes twice is a page's header, but a list may repeat a figure by mistake.
        if sibling and sibling.style == head.style and (head.number != sibling.number or head.kind == Kind.FIGURE):
            supported.update((head, sibling))
        else:
            related = [each for each in (sibling, last) if each and head.follows(each, MOST_MISSING)]
            related += [head.parent] if head.parent and head.extends(head.parent) else []
            supported.update([head, *related] if related else ())
        last_of_style[head.style] = last_child[head.parent] = head
    strays = {head for head in heads if head not in supported and not is_sure_alone(head, head in last_child)}
    strays.update(annex_references(heads))
    if not strays:
        return heads
    for head in heads:
        while head.parent in strays and head.parent:
            head.parent = head.parent.parent
    return [head for head in heads if head not in strays]


def annex_references(heads: list[Head]) -> Iterator[Head]:
    """Below its title, an annex may name the section that brings it in. That is then the only one in it."""
    annexed = [head for head in heads if head.parent and head.parent.kind == Kind.ANNEX]
    sections = [head for head in annexed if head.kind in (Kind.SECTION, Kind.ARTICLE)]
    counts = Counter(head.parent for head in sections)
    for head in sections:
        if head.parent and counts[head.parent] == 1 and head.start - head.parent.end < LONGEST_HEADING:
            yield head


def is_sure_alone(head: Head, has_children: bool) -> bool:
    """A first item is sure within a unit, as the rest may have been repealed. So are "3.1", and "1." with items."""
    is_placed = head.parent is not None or head.kind == Kind.DECIMAL or (has_children and head.kind == Kind.FIGURE)
    return head.is_counted or head.is_titled or (is_placed and head.reading is not None and head.reading.starts_list)


def end_preambles(heads: list[Head]) -> None:
    """The last of the parties "(2)" or recitals "(C)" holds no clauses, though clause 1 comes right after it."""
    for head in heads:
        last = head.parent
        if last is None:
            continue
        is_last = not any(top.parent is None and top.follows(last, MOST_MISSING) for top in heads)
        if not (is_last and last.style in PREAMBLE_STYLES and head.style in BODY_STYLES) or head.is_counted:
            return
        for child in heads:
            child.parent = None if child.parent is last else child.parent


def with_gaps_filled(text: str, heads: list[Head]) -> list[Head]:
    """A gap in a list's numbers is a sign that a unit was missed. Its text would pass for its neighbour's."""
    last_children: dict[Head | None, Head] = {}
    found: list[Head] = []
    for head in heads:
        sibling, most = last_children.get(head.parent), MOST_MISSING_ARTICLES if head.is_titled else MOST_MISSING
        if sibling and not head.follows(sibling) and head.follows(sibling, most):
            found += missed_between(text, sibling, head)
        last_children[head.parent] = head
    if not found:
        return heads
    starts = {head.start for head in heads}
    heads = sorted(heads + [head for head in found if head.start not in starts], key=lambda head: head.start)
    last_children.clear()
    # An ancestor that is no longer its parent's last child was ended by a missed unit, which takes its place.
    for head in heads:
        ancestor = head.parent
        while ancestor:
            if last_children[ancestor.parent] is not ancestor:
                head.parent = last_children[ancestor.parent]
            ancestor = ancestor.parent
        last_children[head.parent] = head
    return heads


def missed_between(text: str, first: Head, last: Head) -> Iterator[Head]:
    """Looks for each missing number, printed as the last one is.

    It may follow a quotation mark, as a consolidated text quotes each of its own articles that was amended.
    """
    if not (first.reading and last.reading and last.number):
        return
    series, start = SERIES[last.reading.series], first.text_start
    value = last.reading.parts[-1] // INSERTIONS
    before, numeral, after = last.number.rpartition(spelt(value, series))
    if not numeral:
        return
    for missing in range(first.reading.parts[-1] // INSERTIONS + 1, value):
        number = (before + spelt(missing, series) + after).rstrip(".")
        if found := opening_of(text, number, start, last.start):
            reading = last.reading._replace(parts=(*last.reading.parts[:-1], missing * INSERTIONS))
            start = past_spaces(text, found[1])
            missed = numbered_head(text, *found, start, reading)
            missed.parent = first.parent
            yield missed


def opening_of(text: str, number: str, start: int, end: int) -> Offsets | None:
    """The first place where the number stands as a unit's would."""
    while (start := text.find(number, start, end)) >= 0:
        if (rest := AFTER_NUMBER.match(text, start + len(number))) and BEFORE_UNIT.search(text, start - 8, start):
            return start, rest.end()
        start += 1
    return None


def end_lists_at_definitions(text: str, heads: list[Head], end: int) -> None:
    """A list within one definition ends where the next definition starts."""
    in_definition: set[Head] = set()
    last_children: dict[Head | None, Head] = {}
    for head, limit in zip(heads, [*(head.start for head in heads[1:]), end], strict=False):
        while head.parent and head.parent.limit:
            head.parent = head.parent.parent
        sibling, floor = last_children.get(head.parent), head.parent.text_start if head.parent else 0
        last_children[head.parent] = head
        if not head.reading or head.reading.kind not in ITEMS:
            continue
        if head.reading.starts_list and head.parent:
            floor = max(sibling.text_start if sibling else floor, head.start - LONGEST_DEFINITION_OPENING)
            is_led_in = next_definition(text, floor, head.start) is not None
        else:
            is_led_in = sibling in in_definition
        if is_led_in or head.parent in in_definition:
            in_definition.add(head)
            if (start := next_definition(text, head.text_start + 1, limit)) is not None:
                item: Head | None = head
                while item in in_definition and item:
                    item.limit, item = start, item.parent


def next_definition(text: str, start: int, end: int) -> int | None:
    for found in DEFINITION.finditer(text, start, end):
        if found.start() == start or BEFORE_SENTENCE.search(text, max(found.start() - 8, 0), found.start()):
            return found.start()
    return None
