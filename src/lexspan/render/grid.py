"""The review grid: a row for each contract and a column for each kind of clause. Every function escapes its text."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from html import escape

from lexspan.render.layers import Layer, Mark, layered
from lexspan.render.pages import note
from lexspan.render.terminal import one_line
from lexspan.text.highlight import Highlight, Suggestion

NOT_FOUND, NOT_CHECKED = "not found", "not checked"
LONGEST_CELL = 32_000  # characters, a little under Excel's limit
CAUTION = "A model found these clauses, and it misses some: “not found” does not mean that a contract has none."


def place_of(clause: Highlight) -> str:
    """As in "8.1(a), page 12"."""
    pages = f"page {'–'.join(map(str, sorted({clause.pages[0], clause.pages[-1]})))}" if clause.pages else None
    return ", ".join(filter(None, [clause.citation, pages]))


def cells(labels: Sequence[str], found: Sequence[Suggestion], absent: str) -> dict[str, object]:
    """Of a spreadsheet."""
    return dict.fromkeys(labels, absent) | {each.label: cell(each.highlights) for each in found if each.highlights}


def cell(clauses: Sequence[Highlight]) -> str:
    quotes = []
    for clause in clauses:
        quote, place = f"“{one_line(clause.text)}”", place_of(clause)
        quotes.append(f"[{place}] {quote}" if place else quote)
    text = "\n\n".join(quotes)
    return text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]} … (cut short; the report has it all)"


def key_of(name: str, text: str) -> str:
    """For the anchors of one contract, as a report holds many."""
    return "c" + sha256(f"{name}\n{text}".encode(errors="replace")).hexdigest()[:10]


def link(key: str, clause: Highlight) -> str:
    preview = escape(one_line(clause.text[:300]))
    return f'<a href="#{key}-{clause.start}" title="{preview}">{escape(place_of(clause) or "found")}</a>'


def row(name: str, key: str, labels: Sequence[str], found: Sequence[Suggestion], absent: str) -> str:
    links = {each.label: " ".join(link(key, clause) for clause in each.highlights) for each in found}
    own = (f'<td class="found">{links[x]}</td>' if links.get(x) else f"<td>{absent}</td>" for x in labels)
    return f'<tr><th scope="row"><a href="#{key}">{escape(name)}</a></th>{"".join(own)}</tr>\n'


def table(labels: Sequence[str], rows: Iterable[str]) -> str:
    head = "".join(f'<th scope="col">{escape(title)}</th>' for title in ["Contract", *labels])
    html = f"<table><thead><tr>{head}</tr></thead><tbody>\n{''.join(rows)}</tbody></table>"
    return f'<div class="wide grid" tabindex="0">{html}</div>'


def contract(text: str, key: str, labels: Sequence[str], found: Sequence[Suggestion]) -> str:
    """Its kinds of clause, each linked to its place in the marked text below."""
    kinds = sorted((each for each in found if each.highlights), key=lambda each: each.label)
    entries = "".join(
        f'<tr><th scope="row">{escape(label)}</th><td>{score:.2f}</td>'
        f"<td>{' '.join(link(key, clause) for clause in clauses)}</td></tr>\n"
        for label, score, clauses in kinds
    )
    head = '<tr><th scope="col">Clause</th><th scope="col">Score</th><th scope="col">Where</th></tr>'
    summary = f'<table class="finds"><thead>{head}</thead><tbody>\n{entries}</tbody></table>' if kinds else ""
    if missing := sorted(set(labels) - {each.label for each in kinds}):
        summary += note(f"Not found: {', '.join(missing)}.")
    layers = [
        Layer(label, label, [Mark(x.start, x.end, f"{x.score:.2f}", x.score, f"{key}-{x.start}") for x in clauses])
        for label, _, clauses in kinds
    ]
    return summary + note(CAUTION) + layered(text, layers)
