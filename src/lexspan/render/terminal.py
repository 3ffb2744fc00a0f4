"""Results as lines of text."""

from collections.abc import Sequence

from lexspan.text.escapes import printable
from lexspan.text.highlight import Highlight, Suggestion
from lexspan.text.triage import Reason

CONTEXT = 30  # characters to each side of a coloured highlight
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
        lines += [line_of(text, x, MARKED[number % len(MARKED)] if coloured else None) for x in highlights]
        if not highlights:
            lines.append("    (nothing marked)")
    if not found:
        lines.append("  (no label applies)")
    return lines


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
