"""Results as lines of text."""

from collections.abc import Sequence

from lexspan.text.escapes import printable
from lexspan.text.highlight import Highlight, Suggestion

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
        for x in highlights:
            shown = in_context(text, x, MARKED[number % len(MARKED)]) if coloured else printable(one_line(x.text))
            citation = f"  [{printable(x.citation)}]" if x.citation else ""
            lines.append(f"    {x.score:.2f}  {x.start}-{x.end}  {shown}{citation}")
        if not highlights:
            lines.append("    (nothing marked)")
    if not found:
        lines.append("  (no label applies)")
    return lines


def in_context(text: str, highlight: Highlight, colour: str) -> str:
    start, end = max(highlight.start - CONTEXT, 0), highlight.end + CONTEXT
    opening, closing = "…" if start > 0 else "", "…" if end < len(text) else ""
    sides = opening + text[start : highlight.start], text[highlight.end : end] + closing
    before, after = (printable(" ".join(side.splitlines())) for side in sides)
    return f"{DIM}{before}{PLAIN}{colour}{printable(one_line(highlight.text))}{PLAIN}{DIM}{after}{PLAIN}"
