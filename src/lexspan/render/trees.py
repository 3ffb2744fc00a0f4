"""An outline as indented lines, and as a tree that links into its text. Every function escapes the text."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from html import escape

from lexspan.pipeline.rows import LinksRow
from lexspan.render.layers import in_blocks
from lexspan.render.links import LinkedText
from lexspan.render.pages import counted, note
from lexspan.render.views import Pages, place_of
from lexspan.text.escapes import printable
from lexspan.text.unit import Unit

PREVIEW = 60  # characters of a unit with no heading
DEEPEST = 12  # levels that are indented


def depths_of(units: Sequence[Unit]) -> list[int]:
    depths = {id(None): -1}
    for unit in units:
        depths[id(unit)] = depths[id(unit.parent)] + 1
    return [min(depths[id(unit)], DEEPEST) for unit in units]


def title_of(text: str, unit: Unit) -> str:
    """Its number and heading, or else its first words."""
    if unit.heading:
        return " ".join(f"{unit.number or ''} {unit.heading}".split())
    own_end = unit.children[0].start if unit.children else unit.end
    words = " ".join(text[unit.start : min(own_end, unit.start + 4 * PREVIEW)].split())
    return words if len(words) <= PREVIEW else words[:PREVIEW].rsplit(" ", 1)[0] + " …"


def indented(text: str, units: Sequence[Unit]) -> list[str]:
    lines = [
        "  " * (depth + 1) + printable(title_of(text, unit))
        for unit, depth in zip(units, depths_of(units), strict=True)
    ]
    return lines or ["  (no outline found)"]


def linked(text: str, units: Sequence[Unit], links: LinksRow, pages_of: Pages) -> str:
    if not units and not links.definitions:
        return note("No outline found.")
    key = sha256(text.encode(errors="replace")).hexdigest()[:8]  # a report may hold many documents
    anchors = [f"unit-{key}-{number}" for number in range(len(units))]
    depths = depths_of(units)
    marked = LinkedText(text, key, units, anchors, links)
    entries = "".join(
        f'<li class="depth{min(depth, 5)}"><a href="#{anchor}">{escape(title_of(text, unit))}</a></li>'
        for unit, depth, anchor in zip(units, depths, anchors, strict=True)
    )

    first, *ends = [unit.start for unit in units] + [len(text)]

    def passages() -> Iterator[tuple[str, bool]]:
        yield f"<p>{marked.html(0, first)}</p>", True
        for unit, end, depth, anchor in zip(units, ends, depths, anchors, strict=True):
            citation = f'<span class="cite" title="{place_of(unit, pages_of)}">{escape(unit.citation or "")}</span>'
            own, after = marked.html(unit.start, min(end, unit.end)), marked.html(unit.end, end)
            yield f'<p id="{anchor}" class="depth{min(depth, 5)}">{citation}{own}</p>', True
            if after:
                yield f"<p>{after}</p>", True

    tree = f'<nav aria-label="Outline"><ul>{entries}</ul></nav>'
    body = f'<div class="text">{in_blocks(passages())}</div>'
    summary = note(counted(len(units), "unit")) + marked.broken_references() + marked.glossary()
    return f'{summary}<div class="outlined">{tree}{body}</div>'
