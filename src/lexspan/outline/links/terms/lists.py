"""Finds the terms of lists and tables, whose entries have no verb: a) Residuo: cualquier sustancia."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from lexspan.outline.links.terms.quoted import QUOTED, term_in
from lexspan.outline.links.terms.source import MARKER, Source, Term
from lexspan.outline.links.terms.unquoted import term_after
from lexspan.text.letters import CAPITAL, SMALL

MOST_MISSES = 3  # paragraphs in a row with no term, after which a list with no numbers has ended
# Not a line that was only wrapped.
PARAGRAPH_START = re.compile(r"(?:[.;:,)][ \t\r]*+\n|\n[ \t\r]*+\n)\s*+")
ENTRY = rf"""
    (?P<term> [^\W_] (?:[^,;:.()"“”„«»\t\n–—]|\.(?=\w)){{0,100}}? ) (?:\ \([^()]{{1,40}}\))?
    (?: \s?: | \ *\t | \s[–—-]\s | —
      | (?: , [^.;:\n]{{1,150}}? , )? \s++ (?:<defining_unquoted>|<including>)
      | (?P<heading> \.\s+(?={CAPITAL}|["“]) | \r?\n(?=\S) )
    )"""
# As French acts of Canada print it: ministre Le ministre de l’Emploi.
RUN_IN = rf"(?P<term> {SMALL} [\w'’-]*+ (?:\ (?!{CAPITAL})[\w'’-]++){{0,8}}+ ) \s (?={CAPITAL})"
LABEL_CELL = re.compile(rf"{CAPITAL}[\w'’&/ -]{{1,50}}?(?= ?:?(?:\r?\n|\Z))")
LABEL_LINE = re.compile(rf"\n[ \t]*+(?P<term>{CAPITAL}[\w'’-]++(?: {CAPITAL}[\w'’-]++){{1,4}}+) ?:[ \t]++(?=\S)")


def headed_lists(source: Source) -> Iterator[Term]:
    """The entries of each unit with a heading such as "Definitions"."""
    title = source.phrases.pattern(r"\b<definition_titles>")
    for unit, heading in enumerate(source.outline.headings):
        if heading and title.search(heading):
            yield from terms_of_list(source, source.outline.body_starts[unit], unit, is_introduced=False)


def terms_of_list(source: Source, start: int, unit: int, is_introduced: bool) -> Iterator[Term]:
    """The entries from the offset on. They are the unit's children, or else paragraphs with no number.

    Args:
        is_introduced: Whether a phrase such as "se entiende por" has announced a term, so that no colon need end it.
    """
    outline = source.outline
    children = outline.children(unit)
    children = children[bisect_left(children, start, key=outline.starts.__getitem__) :]
    items = [term_of_item(source, child, is_introduced) for child in children if outline.numbers[child]]
    if 2 * sum(map(bool, items)) >= len(items):  # else they are clauses, or the items of one definition
        yield from filter(None, items)
    misses = 0
    for paragraph in PARAGRAPH_START.finditer(source.text, max(start - 3, 0), source.end_of(unit)):
        at = paragraph.end()
        inner = source.unit_at(at)
        if inner != unit and outline.starts[inner] == at and outline.numbers[inner]:
            continue
        bullet = source.after(rf"{MARKER}\s++", at)
        if term := term_of_entry(source, bullet.end() if bullet else at, is_introduced and bool(bullet)):
            misses = 0
            yield term
        elif (misses := misses + 1) > MOST_MISSES:
            return


def term_of_item(source: Source, unit: int, is_introduced: bool) -> Term | None:
    number = source.outline.numbers[unit] or ""
    gap = source.after(r"[\s.)–—-]*+", source.outline.starts[unit] + len(number))
    return term_of_entry(source, gap.end(), is_introduced) if gap else None


def term_of_entry(source: Source, at: int, is_introduced: bool) -> Term | None:
    if quoted := QUOTED.match(source.text, at):
        return Term(*term_in(quoted), at)
    if source.after("<scoping>|<term_labels>", at):
        return None
    entry = source.after(ENTRY, at)
    if entry and source.is_term(*entry.span("term")):
        return Term(at, at + len(entry["term"].rstrip()), at, is_doubtful=bool(entry["heading"]) and not is_introduced)
    if is_introduced and (term := term_after(source, at)):
        return term._replace(entry=at)
    entry = source.after(RUN_IN, at) if source.text[at - 1] == "\n" else None
    return Term(*entry.span("term"), at) if entry and source.is_term(*entry.span("term")) else None


def labels(source: Source) -> Iterator[Term]:
    """The labels of a cover page, in a table of two columns or before a colon: Effective Date: 1 May 2024."""
    for row in source.document.marked_blocks:
        cells = [cell for cell in row.cells if cell[0] < cell[1]]
        if len(cells) == 2 and (label := LABEL_CELL.match(source.text, *cells[0])) and source.is_term(*label.span()):
            yield Term(*label.span(), label.start(), is_doubtful=True)
    for line in LABEL_LINE.finditer(source.text):
        if source.is_term(*line.span("term")):
            yield Term(*line.span("term"), line.start("term"), is_doubtful=True)
