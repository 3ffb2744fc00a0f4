"""Finds the passages whose citations are another instrument's, though they do not name it."""

import re
from collections.abc import Iterator
from functools import cache

from lexspan.outline.links.first_words import FirstWords
from lexspan.outline.links.grammar import Grammar
from lexspan.outline.links.instruments import Instruments
from lexspan.outline.links.numbering import Numbering
from lexspan.outline.tree.quotations import quotations_in
from lexspan.outline.tree.source import joined
from lexspan.text.offsets import Offsets

REACH = 300  # characters around a phrase such as "is amended"
LONGEST_ARTICLE = 8  # characters, such as "– the ", before a citation that opens its line
NEW_WORDING = re.compile(r"""[:—“„«‘]|\s["'(]{1,2}\w""")
YEAR = re.compile(r" (?:1[6-9]|20)\d\d\b")
QUOTATION_MARK = re.compile('[“„«‘"]')


def quoted_in(numbering: Numbering) -> list[Offsets]:
    """The quotations that are set off. One that holds a unit of this document has marks that were paired wrongly."""
    quotations, _ = quotations_in(numbering.outline.text)
    own = [
        (start, end) for start, end in quotations if numbering.outline.unit_at(start) == numbering.outline.unit_at(end)
    ]
    return joined(numbering.outline.text, own)


def amending_in(numbering: Numbering, instruments: Instruments) -> list[Offsets]:
    """The units that give another instrument a new wording."""
    outline, stretches = numbering.outline, []
    for start, end in amending_phrases(numbering.grammar, outline.text):
        if not NEW_WORDING.search(outline.text, end - 1, end + REACH):
            continue
        unit = numbering.outline.unit_at(start)
        if unit < 0 or start - outline.starts[unit] > 10 * REACH:
            stretches.append((start - REACH, end + REACH))
            continue
        last, parent = outline.ends[unit], outline.parents[unit]
        leads_into_siblings = not outline.children(unit) and not QUOTATION_MARK.search(
            outline.text, end - 1, end + REACH
        )
        if parent >= 0 and (last - end < 30 or leads_into_siblings) and last - end < REACH:  # "is amended as follows."
            last = outline.ends[parent] if not numbering.is_open(parent) or numbering.scopes[unit] >= 0 else last
        is_named_above = instruments.is_named_in(lead_in_of(numbering, outline.head_ends[unit], unit))
        stretches.append((outline.starts[parent if is_named_above and unit == parent + 1 else unit], last))
    return joined(outline.text, stretches)


def amending_phrases(grammar: Grammar, text: str) -> Iterator[Offsets]:
    longest_words, pattern = amending_words(grammar)
    for at in longest_words.starts_in(text):
        if found := pattern.search(text, max(at - 25, 0), at + 50):
            yield found.span()


@cache
def amending_words(grammar: Grammar) -> tuple[FirstWords, re.Pattern[str]]:
    """The longest word of each phrase, by which it is looked for, and a pattern for the phrases."""
    longest = [max(re.findall(r"[\w*]+", phrase), key=len) for phrase in grammar.words.get("amending", ())]
    return FirstWords(longest), re.compile(rf"(?<!\w){grammar.any('amending')}")


def row_head_of(text: str, at: int) -> str:
    """The first cell of a table's row, if it has a year and `at` lies in a later one, as in a table of repeals."""
    if (tab := text.rfind("\t", max(at - REACH, 0), at)) < 0 or text.find("\n", tab, at) >= 0:
        return ""
    cell = text[max(tab - REACH, 0) : tab].rpartition("\n")[2].partition("\t")[0]
    return cell if YEAR.search(cell) else ""


def lead_in_of(numbering: Numbering, at: int, unit: int) -> str:
    """The line that leads into a list, if the citation at `at` opens one of its items."""
    outline, text = numbering.outline, numbering.outline.text
    if unit < 0:
        return ""
    if at - outline.head_ends[unit] < LONGEST_ARTICLE and (parent := outline.parents[unit]) >= 0:
        start, end = outline.head_ends[parent], outline.starts[parent + 1]
    elif text.find("\n", max(at - LONGEST_ARTICLE, 0), at) >= 0:
        start = max(outline.head_ends[unit], at - 5 * REACH)
        end = max(text.rfind(":\n", start, at), text.rfind(":\r", start, at)) + 1
    else:
        return ""
    line = text[max(start, end - REACH) : end].rstrip()
    return line.rpartition("\n")[2] if line.endswith((":", "—")) else ""
