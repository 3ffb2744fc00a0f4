"""Results as the cells of a spreadsheet."""

from collections.abc import Sequence
from math import isnan
from typing import Any

from lexspan.render.terminal import one_line
from lexspan.text.highlight import Highlight, Suggestion
from lexspan.text.triage import Reason


def triage(found: Sequence[Suggestion], scored: bool) -> dict[str, object]:
    """Each area has a line in each cell. One that a person added has NaN for its score, and gets a dash."""
    scores = {"Scores": "\n".join("–" if isnan(x.score) else f"{x.score:.2f}" for x in found)} if scored else {}
    quotes = [f"{each.label}: {' '.join(map(quoted, each.highlights))}" for each in found if each.highlights]
    return {"Areas": "\n".join(each.label for each in found), **scores, "Evidence": "\n".join(quotes)}


def reasons(found: Sequence[Reason]) -> dict[str, object]:
    """Each reason has a line in each cell."""
    why = [f"{x.message}: {' '.join(map(quoted, x.highlights))}" if x.highlights else x.message for x in found]
    codes = "\n".join(reason.code for reason in found)
    return {"Needs a person": "yes" if found else "no", "Why": "\n".join(why), "Reason codes": codes}


def quoted(highlight: Highlight) -> str:
    quote = f"“{one_line(highlight.text)}”"
    return f"{quote} [{highlight.citation}]" if highlight.citation else quote


def span_cells(span: dict[str, Any], text: str) -> dict[str, Any]:
    cells = {"start": span["start"], "end": span["end"], "text": text[span["start"] : span["end"]]} | span
    for key, separator in ("pages", ", "), ("path", " > "):
        if key in cells:
            cells[key] = separator.join(map(str, cells[key]))
    for key, name in ("refers_to", "citation"), ("definitions", "term"):
        if key in cells:
            cells[key] = "\n".join(f"{each[name]} ({each['start']}-{each['end']})" for each in cells[key])
    return cells
