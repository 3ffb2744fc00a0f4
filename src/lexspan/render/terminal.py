"""Results as lines of text."""

from collections.abc import Sequence

from lexspan.text.escapes import printable
from lexspan.text.highlight import Highlight, Suggestion
from lexspan.text.review import NotFound
from lexspan.text.triage import Reason

CONTEXT = 30  # characters to each side of a coloured highlight
PREVIEW = 60  # characters of a passage that is only pointed to
BOLD, DIM, PLAIN = "\x1b[1m", "\x1b[2m", "\x1b[0m"
MARKED = [f"\x1b[4;30;{background}m" for background in (43, 46, 42, 45)]  # underlined too, for those who see no colour


def one_line(text: str) -> str:
    """Each line break, with the white space around it, shows as one space."""
    return " ".join(filter(None, map(str.strip, text.splitlines())))


def evidence(name: str, text: str, found: Sequence[Suggestion], scored: bool, coloured: bool) -> list[str]:
    lines = [printable(name)]
    for number, (label, score, highlights) in enumerate(found):
        heading = printable(f"{label} ({score:.2f})" if scored else label)
        lines.append(f"  {BOLD}{heading}{PLAIN}" if coloured else f"  {heading}")
        for highlight in highlights:
            lines += [
                line_of(text, highlight, MARKED[number % len(MARKED)] if coloured else None),
                *value_of(highlight),
            ]
        if not highlights:
            lines.append("    (nothing marked)")
    if not found:
        lines.append("  (no label applies)")
    return lines


def value_of(highlight: Highlight) -> list[str]:
    if not highlight.value:
        return []
    note = f" ({highlight.value_note})" if highlight.value_note else ""
    return [
        f"      = {printable(highlight.value)}{note}",
        *(f"        see {preview(x)}" for x in highlight.value_sources),
    ]


def often_missed(not_found: Sequence[NotFound], coloured: bool) -> list[str]:
    heading = "Not found, but often missed. The likeliest passages:"
    lines = [
        f"    {printable(kind.label)}: {preview(kind.likeliest) if kind.likeliest else 'none'}"
        for kind in not_found
        if kind.is_often_missed
    ]
    return [f"  {BOLD}{heading}{PLAIN}" if coloured else f"  {heading}", *lines] if lines else []


def preview(passage: Highlight) -> str:
    words = one_line(passage.text)
    citation = f"  [{passage.citation}]" if passage.citation else ""
    return printable(f"{passage.start}-{passage.end}  {words[:PREVIEW]}{'…' * (len(words) > PREVIEW)}{citation}")


def reasons(text: str, found: Sequence[Reason], coloured: bool) -> list[str]:
    lines = []
    for _, message, highlights in found:
        heading = printable(f"Needs a person ({message})")
        lines.append(f"  {BOLD}{heading}{PLAIN}" if coloured else f"  {heading}")
        lines += [line_of(text, x, MARKED[0] if coloured else None) for x in highlights]
    return lines


def line_of(text: str, highlight: Highlight, colour: str | None) -> str:
    shown = in_context(text, highlight, colour) if colour else printable(one_line(highlight.text))
    citation = f"  [{printable(highlight.citation)}]" if highlight.citation else ""
    return f"    {highlight.score:.2f}  {highlight.start}-{highlight.end}  {shown}{citation}"


def in_context(text: str, highlight: Highlight, colour: str) -> str:
    start, end = max(highlight.start - CONTEXT, 0), highlight.end + CONTEXT
    opening, closing = "…" if start > 0 else "", "…" if end < len(text) else ""
    sides = opening + text[start : highlight.start], text[highlight.end : end] + closing
    before, after = (printable(" ".join(side.splitlines())) for side in sides)
    return f"{DIM}{before}{PLAIN}{colour}{printable(one_line(highlight.text))}{PLAIN}{DIM}{after}{PLAIN}"
