"""Finds the terms of lists and tables, whose entries have no verb: a) Residuo: cualquier sustancia."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from lexspan.outline.links.terms.quoted import QUOTED, term_in
from lexspan.outline.links.terms.source import MARKER, MOST_WORDS, Source, Term
from lexspan.outline.links.terms.unquoted import term_after
from lexspan.text.letters import CAPITAL

MOST_MISSES = 4  # paragraphs in a row with no term, after which a list with no numbers has ended
# Not a line that was only wrapped.
PARAGRAPH_START = re.compile(r"(?:[.;:,)\]][ \t\r]*+\n|\n[ \t\r]*+\n)\s*+")
ENTRY = rf"""
    (?P<term> [^\W_] (?:[^,;:.()"“”„«»\t\n–—]|\.(?=\w)){{0,130}}? ) (?:\ \([^()]{{1,40}}\))?
    (?: \s?: | \ *\t | \s[–—-]\s | —
      | (?: , [^.;:\n]{{1,150}}? , )? \s++ (?:<defining_unquoted>|<including>|<being>)
      | (?P<heading> \.\s+(?={CAPITAL}|["“]) | \r?\n )
    )"""
NO_ENTRY = r"<scoping> | <term_labels> | <not_defining> | <including> | [^:\n]{0,100}? \b<definition_lists>"
# As the French acts of Canada print it, the meaning starts at a capital: ministre Le ministre de l’Emploi.
RUN_IN_END = re.compile(rf"\s(?={CAPITAL})|(?P<stop>[^\w\u0300-\u036f\s'’-])")
LABEL_CELL = re.compile(rf"{CAPITAL}[\w'’&/ -]{{1,50}}?(?= ?:?(?:\r?\n|\Z))")
LABEL_LINE = re.compile(rf"\n[ \t]*+(?P<term>{CAPITAL}[\w'’-]++(?: {CAPITAL}[\w'’-]++){{1,4}}+) ?:[ \t]++(?=\S)")


def headed_lists(source: Source) -> Iterator[Term]:
    """The entries of each unit with a heading such as "Definitions"."""
    title = source.phrases.pattern(r"\b<definition_titles>")
    for unit, heading in enumerate(source.outline.headings):
        if heading and title.search(heading):
            yield from terms_of_list(source, source.outline.body_starts[unit], unit, is_introduced=False)


def terms_of_list(source: Source, start: int, unit: int, is_introduced: bool) -> list[Term]:
    """The entries from the offset on. They are the unit's children, or else paragraphs with no number.

    Args:
        is_introduced: Whether a phrase such as "se entiende por" has announced a term, so that no colon need end it.
    """
    outline = source.outline
    children = outline.children(unit)
    children = children[bisect_left(children, start, key=outline.starts.__getitem__) :]
    items = [term_of_item(source, child, is_introduced) for child in children if outline.numbers[child]]
    if items and 2 * sum(map(bool, items)) >= len(items):  # else they are clauses, or the items of one definition
        terms = list(filter(None, items))
    else:
        terms = list(terms_of_paragraphs(source, start, unit, is_introduced))
        counts = Counter(source.text[term.start : term.end] for term in terms)  # a footer repeats: "Source: …"
        terms = [term for term in terms if counts[source.text[term.start : term.end]] == 1] if len(counts) > 1 else []
    quoted = [term for term in terms if QUOTED.match(source.text, term.entry or 0)]
    return quoted if 2 * len(quoted) >= len(terms) else terms


def terms_of_paragraphs(source: Source, start: int, unit: int, is_introduced: bool) -> Iterator[Term]:
    misses = 0
    for paragraph in PARAGRAPH_START.finditer(source.text, max(start - 3, 0), source.end_of(unit)):
        at = paragraph.end()
        inner = source.outline.unit_at(at)
        if inner not in (unit, -1) and source.outline.starts[inner] == at and source.outline.numbers[inner]:
            continue
        bullet = source.after(rf"{MARKER}\s++", at)
        if term := term_of_entry(source, bullet.end() if bullet else at, is_introduced and bool(bullet)):
            misses = 0
            yield term
        elif not bullet and (misses := misses + 1) > MOST_MISSES:
            return


def term_of_item(source: Source, unit: int, is_introduced: bool) -> Term | None:
    number = source.outline.numbers[unit] or ""
    at = source.text.find(number, source.outline.starts[unit], source.outline.ends[unit])  # a heading may come first
    gap = source.after(r"[\s.)–—-]*+", at + len(number)) if at >= 0 else None
    return term_of_entry(source, gap.end(), is_introduced) if gap else None


def term_of_entry(source: Source, at: int, is_introduced: bool) -> Term | None:
    if quoted := QUOTED.match(source.text, at):
        return Term(*term_in(quoted), at)
    if source.after(NO_ENTRY, at):
        return None
    entry = source.after(ENTRY, at)
    if entry and source.is_term(*entry.span("term"), 2 * MOST_WORDS if is_introduced else MOST_WORDS):
        return Term(
            *entry.span("term"),
            at,
            is_doubtful=bool(entry["heading"]) and not is_introduced,
        )
    if is_introduced and (term := term_after(source, at)):
        return term._replace(entry=at)
    return run_in_term(source, at) if source.text[at - 1] == "\n" else None


def run_in_term(source: Source, at: int) -> Term | None:
    """A term with a capital of its own must be followed by an article, or any sentence would have one."""
    for end in RUN_IN_END.finditer(source.text, at, at + 120):
        if end["stop"]:
            break
        is_set_off = source.text[at].islower() or source.after("<articles>", end.end())
        if is_set_off and source.is_term(at, end.start()):
            return Term(at, end.start(), at)
    return None


def labels(source: Source) -> Iterator[Term]:
    """The labels of a cover page, in a table of two columns or before a colon: Effective Date: 1 May 2024."""
    if source.outline.is_judgment:  # its labels name the court and the parties
        return
    for row in source.document.marked_blocks:
        cells = [cell for cell in row.cells if cell[0] < cell[1]]
        if len(cells) == 2 and (label := LABEL_CELL.match(source.text, *cells[0])) and source.is_term(*label.span()):
            yield Term(*label.span(), label.start(), is_doubtful=True)
    for line in LABEL_LINE.finditer(source.text):
        if source.is_term(*line.span("term")):
            yield Term(*line.span("term"), line.start("term"), is_doubtful=True)
