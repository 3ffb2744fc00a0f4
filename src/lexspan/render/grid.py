"""The review grid as HTML: a row for each contract, and a column for each kind. Every function escapes its text."""

from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import sha256
from html import escape
from pathlib import Path

from lexspan.evidence.values.periods import Period
from lexspan.render.grid_cells import NOT_CHECKED, NOT_FOUND, absence, place_of, values_of
from lexspan.render.layers import Layer, Mark, layered
from lexspan.render.pages import note
from lexspan.render.terminal import one_line
from lexspan.text.highlight import Highlight
from lexspan.text.review import VALUE_TYPES, NotFound, Review

CAUTION = "A model found these clauses, and it misses some: “not found” does not mean that a contract has none."
PREVIEW = 300  # characters


@cache
def script() -> str:
    """It adds the controls that sort and filter, so the grid also reads well where scripts are off."""
    return Path(__file__).with_name("grid.js").read_text(encoding="utf-8")


def key_of(name: str, text: str) -> str:
    """For the anchors of one contract, as a report holds many."""
    return "c" + sha256(f"{name}\n{text}".encode(errors="replace")).hexdigest()[:10]


def link(key: str, clause: Highlight, words: str = "") -> str:
    name = " ".join(filter(None, [words, place_of(clause)])) or "found"
    return f'<a href="#{key}-{clause.start}" title="{escape(one_line(clause.text[:PREVIEW]))}">{escape(name)}</a>'


def links(key: str, clauses: Sequence[Highlight]) -> str:
    """To the clauses, and to the passages that their values were followed into."""
    sources = {source.start: source for clause in clauses for source in clause.value_sources}
    own = [link(key, clause) for clause in clauses]
    return " ".join(own + [link(key, source, "see also") for source in sources.values()])


def values(clauses: Sequence[Highlight]) -> str:
    shown = "".join(f"<b>{escape(value)}</b>" for value in values_of(clauses))
    return shown + "".join(f"<small>{escape(clause.value_note)}</small>" for clause in clauses if clause.value_note)


def found_cell(key: str, label: str, clauses: Sequence[Highlight]) -> str:
    """It sorts by `data-order`: a period by its days, and a cell with no value after those that have one."""
    order = "; ".join(values_of(clauses))
    if order and VALUE_TYPES.get(label) == "period":
        order = str(round(Period.of(order).days))
    by_place: dict[str, Highlight] = {}  # one link for each, to keep the row low
    for clause in sorted(clauses, key=lambda clause: not clause.value):
        by_place.setdefault(place_of(clause), clause)
    shown = values(clauses) or ("<small>no value</small>" if label in VALUE_TYPES else "")
    return f'<td class="found" data-order="{escape(order)}">{shown}{links(key, list(by_place.values()))}</td>'


def absent_cell(key: str, kind: NotFound) -> str:
    if not kind.is_often_missed:
        return f"<td>{NOT_FOUND}</td>"
    likeliest = link(key, kind.likeliest, "likeliest passage") if kind.likeliest else ""
    return f'<td class="unsure" title="{escape(absence(kind))}">{NOT_FOUND}<small>often missed</small>{likeliest}</td>'


def row(name: str, key: str, labels: Sequence[str], review: Review) -> str:
    cells = {kind.label: absent_cell(key, kind) for kind in review.not_found}
    for label, _, clauses in review:
        cells[label] = found_cell(key, label, clauses) if clauses else f"<td>{NOT_FOUND}</td>"
    own = "".join(cells.get(label, f"<td>{NOT_CHECKED}</td>") for label in labels)
    return f'<tr><th scope="row" data-order="{escape(name)}"><a href="#{key}">{escape(name)}</a></th>{own}</tr>\n'


def table(labels: Sequence[str], rows: Iterable[str]) -> str:
    head = "".join(f'<th scope="col">{escape(title)}</th>' for title in ["Contract", *labels])
    html = f"<table><thead><tr>{head}</tr></thead><tbody>\n{''.join(rows)}</tbody></table>"
    return f'<div class="wide grid" tabindex="0">{html}</div><script>{script()}</script>'


def contract(text: str, key: str, review: Review) -> str:
    """Its kinds of clause, each linked to its place in the marked text below."""
    order = {label: place for place, label in enumerate(VALUE_TYPES)}
    kinds = sorted((x for x in review if x.highlights), key=lambda x: (order.get(x.label, len(order)), x.label))
    entries = "".join(
        f'<tr><th scope="row">{escape(label)}</th><td>{values(clauses)}</td><td>{score:.2f}</td>'
        f"<td>{links(key, clauses)}</td></tr>\n"
        for label, score, clauses in kinds
    )
    head = "".join(f'<th scope="col">{title}</th>' for title in ("Clause", "Value", "Score", "Where"))
    summary = f'<table class="finds"><thead><tr>{head}</tr></thead><tbody>\n{entries}</tbody></table>' if kinds else ""
    layers = [
        Layer(label, label, [Mark(x.start, x.end, f"{x.score:.2f}", x.score, f"{key}-{x.start}") for x in clauses])
        for label, _, clauses in kinds
    ]
    return summary + absences(key, review) + note(CAUTION) + layered(text, [*layers, anchors(key, review)])


def absences(key: str, review: Review) -> str:
    sure = [kind.label for kind in review.not_found if not kind.is_often_missed]
    unsure = [
        escape(kind.label) + (f" ({link(key, kind.likeliest, 'likeliest passage')})" if kind.likeliest else "")
        for kind in review.not_found
        if kind.is_often_missed
    ]
    html = note(f"Not found: {', '.join(sure)}.") if sure else ""
    return html + (f'<p class="note">Not found, but often missed: {", ".join(unsure)}.</p>' if unsure else "")


def anchors(key: str, review: Review) -> Layer:
    """For the passages that are linked to, but are no clauses."""
    clauses = [clause for kind in review for clause in kind.highlights]
    others = [x for clause in clauses for x in clause.value_sources] + [x.likeliest for x in review.not_found]
    marked = {clause.start for clause in clauses}
    ends = {other.start: other.end for other in others if other and other.start not in marked}
    return Layer("", "", [Mark(start, end, anchor=f"{key}-{start}") for start, end in sorted(ends.items())])
