"""Results as the cells of a spreadsheet."""

from collections.abc import Sequence
from typing import Any

from lexspan.render.terminal import one_line
from lexspan.text.highlight import Highlight, Suggestion


def triage(found: Sequence[Suggestion], scored: bool) -> dict[str, object]:
    """Each area has a line in each cell."""
    scores = {"Scores": "\n".join(f"{each.score:.2f}" for each in found)} if scored else {}
    quotes = [f"{each.label}: {' '.join(map(quoted, each.highlights))}" for each in found if each.highlights]
    return {"Areas": "\n".join(each.label for each in found), **scores, "Evidence": "\n".join(quotes)}


def quoted(highlight: Highlight) -> str:
    quote = f"“{one_line(highlight.text)}”"
    return f"{quote} [{highlight.citation}]" if highlight.citation else quote


def span_cells(span: dict[str, Any], text: str) -> dict[str, Any]:
    cells = {"start": span["start"], "end": span["end"], "text": text[span["start"] : span["end"]]} | span
    for key, separator in ("pages", ", "), ("path", " > "):
        if key in cells:
            cells[key] = separator.join(map(str, cells[key]))
    return cells
