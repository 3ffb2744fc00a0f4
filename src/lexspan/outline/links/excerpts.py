"""A unit with what it needs to be understood alone."""

from lexspan.outline.tree.outline import Outline
from lexspan.text.chunk import Chunk


def excerpt_of(outline: Outline, unit: int) -> Chunk:
    """Its context has the title of each unit above it, and in full the words that lead into their lists."""
    path, lines, above = [title_of(outline, unit)], [], unit
    while (above := outline.parents[above]) >= 0:
        path.append(title := title_of(outline, above))
        before_children = outline.text[outline.body_starts[above] : outline.starts[above + 1]].strip()
        lead_in = " ".join(before_children.rpartition("\n\n")[2].split())
        if not lead_in or lead_in.endswith("."):
            lines.append(title)
        else:
            lines.append(f"{title}\n{lead_in}" if outline.headings[above] else f"{title} {lead_in}")
    start, end = outline.starts[unit], outline.ends[unit]
    return Chunk(
        start, end, outline.text[start:end], reversed(path), outline.citation(unit), "\n".join(reversed(lines))
    )


def title_of(outline: Outline, unit: int) -> str:
    return " ".join(f"{outline.numbers[unit] or ''} {outline.headings[unit] or ''}".split())
