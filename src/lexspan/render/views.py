"""Each kind of result as HTML. Every function escapes the text that it is given."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from html import escape
from itertools import groupby, pairwise

from lexspan.core.highlight import Suggestion
from lexspan.core.records import Offsets
from lexspan.core.span import Span
from lexspan.render.layers import Layer, Mark, in_blocks, layered, legend
from lexspan.render.pages import counted, note

Pages = Callable[[Span], list[int]]


def no_pages(span: Span) -> list[int]:
    return []


def place_of(span: Span, pages_of: Pages) -> str:
    pages = pages_of(span)
    return f"characters {span.start:,}–{span.end:,}" + (
        f", page{'s' * (len(pages) > 1)} {', '.join(map(str, pages))}" if pages else ""
    )


def sentences(text: str, spans: Sequence[Span], pages_of: Pages = no_pages) -> str:
    def pieces() -> Iterator[tuple[str, bool]]:
        for number, span in enumerate(spans, 1):
            gap = text[span.end : spans[number].start] if number < len(spans) else ""
            look = f'class="sentence{" even" * (number % 2 == 0)}" data-number="{number}"'
            html = f'<span {look} title="{place_of(span, pages_of)}">{escape(span.text)}</span>{escape(gap)}'
            yield html, "\n" in gap

    return note(counted(len(spans), "sentence")) + f'<div class="text">{in_blocks(pieces())}</div>'


def chunks(text: str, spans: Sequence[Span], pages_of: Pages = no_pages) -> str:
    def pieces() -> Iterator[tuple[str, bool]]:
        done = 0
        for number, span in enumerate(spans, 1):
            again, new = escape(text[span.start : done]), escape(text[max(span.start, done) : span.end])
            body = f'<span class="again">{again}</span>{new}' if again else new
            about = f'<p class="note"><b>{number}</b> {place_of(span, pages_of)}</p>'
            yield f'<div class="chunk">{about}<div class="body">{body}</div></div>', True
            done = span.end

    overlaps = any(after.start < before.end for before, after in pairwise(spans))
    summary = counted(len(spans), "chunk") + ". Italics repeat the end of the chunk before." * overlaps
    return note(summary) + f'<div class="chunks">{in_blocks(pieces())}</div>'


def evidence(text: str, found: Sequence[Suggestion], scored: bool) -> str:
    layers = [
        Layer(
            key_of(number),
            label + f" ({score:.2f})" * scored + ": nothing marked" * (not highlights),
            [Mark(x.start, x.end, f"{x.score:.2f}", x.score) for x in highlights],
        )
        for number, (label, score, highlights) in enumerate(found)
    ]
    return (legend(layers, "Score") if found else note("No label applies.")) + layered(text, layers)


def disagreement(
    text: str,
    label: str,
    marks: Mapping[str, Sequence[Offsets]],
    votes: Iterable[tuple[Offsets, int]],
    model: Suggestion | None,
) -> str:
    """`marks` has all who saw the text, and `votes` every word with the number of them who marked it."""
    layers = [
        Layer(key_of(number), name + ": marked nothing" * (not spans), [Mark(*span) for span in spans])
        for number, (name, spans) in enumerate(marks.items())
    ]
    if model is not None:
        own = [Mark(x.start, x.end, f"{x.score:.2f}") for x in model.highlights]
        layers.append(Layer("model", "the model" + ": marked nothing" * (not own), own))
    runs = ((count, [offsets for offsets, _ in words]) for count, words in groupby(votes, lambda word: word[1]))
    shares = [Mark(run[0][0], run[-1][1], f"{count}/{len(marks)}", count / len(marks)) for count, run in runs if count]
    layers.append(Layer("", "share of votes", shares))
    return f"<h3>{escape(label)}</h3>{legend(layers, 'Share of votes')}{layered(text, layers)}"


def boundaries(mistakes: Iterable[tuple[str, bool, str, str]]) -> str:
    """From each one's place, whether it was missed, and the text on its two sides."""
    items = (
        f'<li><p class="note">{escape(place)}</p>…{escape(before)}<span class="key s{int(missed)}">'
        f"{'missed cut' if missed else 'false cut'}</span>{escape(after)}…</li>\n"
        for place, missed, before, after in mistakes
    )
    return f'<ul class="mistakes">{"".join(items)}</ul>'


def key_of(number: int) -> str:
    return chr(ord("A") + number % 26) + str(number // 26 or "")
