"""A contract's row of the review grid, as the cells of a spreadsheet."""

from collections.abc import Sequence
from datetime import date

from lexspan.render.terminal import one_line
from lexspan.text.highlight import Highlight
from lexspan.text.review import VALUE_TYPES, NotFound, Review

NOT_FOUND, NOT_CHECKED = "not found", "not checked"
LONGEST_CELL = 32_000  # characters, a little under Excel's limit
LONGEST_OFFER = 400  # characters of a likeliest passage


def cells(labels: Sequence[str], valued: Sequence[str], review: Review) -> dict[str, object]:
    """Each kind has a column for its cited words. One of `valued` has a column for its value before that."""
    found = {kind.label: kind.highlights for kind in review}
    words = {kind.label: absent_cell(kind) for kind in review.not_found}
    words |= {label: "\n\n".join(map(explained, clauses)) or NOT_FOUND for label, clauses in found.items()}
    row: dict[str, object] = {}
    for label in labels:
        if label in valued:
            row[f"{label} (value)"] = value_cell(label, found.get(label, []))
        row[label] = fitted(words.get(label, NOT_CHECKED))
    return row


def values_of(clauses: Sequence[Highlight]) -> list[str]:
    return list(dict.fromkeys(clause.value for clause in clauses if clause.value))


def value_cell(label: str, clauses: Sequence[Highlight]) -> date | str | None:
    """With no value it is empty, so that it sorts last."""
    if not (values := values_of(clauses)):
        return None
    return date.fromisoformat(values[0]) if VALUE_TYPES[label] == "date" else fitted("\n".join(values))


def explained(clause: Highlight) -> str:
    """With how its value was reached."""
    sources = [f"See also {quoted(source)}" for source in clause.value_sources]
    return "\n".join([quoted(clause), *([f"({clause.value_note})"] if clause.value_note else []), *sources])


def absent_cell(kind: NotFound) -> str:
    offer = f". The likeliest passage: {quoted(kind.likeliest, LONGEST_OFFER)}" if kind.likeliest else ""
    return absence(kind) + offer


def absence(kind: NotFound) -> str:
    if kind.recall is None or not kind.is_often_missed:
        return NOT_FOUND
    return f"{NOT_FOUND}, but often missed (in {1 - kind.recall:.0%} of the contracts that have it)"


def quoted(clause: Highlight, longest: int = LONGEST_CELL) -> str:
    words, place = one_line(clause.text), place_of(clause)
    quote = f"“{words[:longest]}{'…' * (len(words) > longest)}”"
    return f"[{place}] {quote}" if place else quote


def place_of(clause: Highlight) -> str:
    """As in "8.1(a), page 12"."""
    pages = f"page {'–'.join(map(str, sorted({clause.pages[0], clause.pages[-1]})))}" if clause.pages else None
    return ", ".join(filter(None, [clause.citation, pages]))


def fitted(text: str) -> str:
    return text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]} … (cut short; the report has it all)"
