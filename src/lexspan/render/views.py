"""Each kind of result as HTML. Every function escapes the text that it is given."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from html import escape
from itertools import groupby, pairwise
from operator import attrgetter

from lexspan.render.layers import Layer, Mark, in_blocks, layered, legend
from lexspan.render.pages import counted, note
from lexspan.text.chunk import Chunk
from lexspan.text.highlight import LIMITS, Highlight, Suggestion
from lexspan.text.offsets import Offsets
from lexspan.text.span import Span
from lexspan.text.triage import Reason

Pages = Callable[[Span], list[int]]
KIND_NAMES = {"contents": "Table of contents", "footnotes": "Footnotes"}


def no_pages(span: Span) -> list[int]:
    return []


def place_of(span: Span, pages_of: Pages) -> str:
    characters, pages = f"characters {span.start:,}–{span.end:,}", pages_of(span)
    if not pages:
        return characters
    return f"{characters}, {'page' if len(pages) == 1 else 'pages'} {', '.join(map(str, pages))}"


def sentences(text: str, spans: Sequence[Span], pages_of: Pages = no_pages) -> str:
    def pieces() -> Iterator[tuple[str, bool]]:
        for number, span in enumerate(spans, 1):
            gap = text[span.end : spans[number].start] if number < len(spans) else ""
            look = f'class="{"sentence" if number % 2 else "sentence even"}" data-number="{number}"'
            html = f'<span {look} title="{place_of(span, pages_of)}">{escape(span.text)}</span>{escape(gap)}'
            yield html, "\n" in gap

    return note(counted(len(spans), "sentence")) + f'<div class="text">{in_blocks(pieces())}</div>'


def chunks(text: str, spans: Sequence[Chunk]) -> str:
    def pieces() -> Iterator[tuple[str, bool]]:
        done = 0
        for number, span in enumerate(spans, 1):
            again, new = escape(text[span.start : done]), escape(text[max(span.start, done) : span.end])
            body = f'<span class="again">{again}</span>{new}' if again else new
            name = escape(KIND_NAMES.get(span.kind) or span.citation or "")
            about = f'<p class="note"><b>{number}. {name}</b> {place_of(span, attrgetter("pages"))}</p>'
            if span.context:
                about += f'<p class="context">{escape(span.context)}</p>'
            if span.refers_to:
                about += note("Refers to: " + "; ".join(unit.citation or "" for unit in span.refers_to))
            if span.definitions:
                about += note("Terms: " + "; ".join(each.term.text for each in span.definitions))
            yield f'<div class="chunk">{about}<div class="body">{body}</div></div>', True
            done = span.end

    summary = counted(len(spans), "chunk")
    if any(after.start < before.end for before, after in pairwise(spans)):
        summary += ". Italics repeat the end of the chunk before."
    return note(summary) + f'<div class="chunks">{in_blocks(pieces())}</div>'


def evidence(text: str, found: Sequence[Suggestion], scored: bool, reasons: Sequence[Reason] = ()) -> str:
    layers = [
        Layer(
            key_of(number),
            legend_name(f"{label} ({score:.2f})" if scored else label, highlights),
            [mark_of(highlight, score if scored else 1) for highlight in highlights],
        )
        for number, (label, score, highlights) in enumerate(found)
    ]
    for _, message, highlights in reasons:
        layers.append(Layer(key_of(len(layers)), message, [mark_of(highlight, 1) for highlight in highlights]))
    above = ("" if found else note("No label applies.")) + (legend(layers, "Score") if layers else "")
    return above + layered(text, layers)


def mark_of(highlight: Highlight, label_score: float) -> Mark:
    """It looks no surer than its label is."""
    score = min(highlight.score, label_score)
    return Mark(highlight.start, highlight.end, f"{score:.2f} {highlight.citation or ''}", score)


def triage(text: str, found: Sequence[Suggestion], reasons: Sequence[Reason], scored: bool) -> str:
    """A request's suggestions, between what a person must know of them."""
    alerts = ""
    for _, message, highlights in reasons:
        words = escape(message) + "".join(f" “{escape(x.text)}”" for x in highlights)
        alerts += f'<p class="warning" role="note"><b>Needs a person:</b> {words}</p>'
    marked = [one.highlights for one in found]
    unmarked = [reason for reason in reasons if reason.highlights and reason.highlights not in marked]
    return alerts + evidence(text, found, scored, unmarked) + note(LIMITS)


def legend_name(label: str, highlights: Sequence[Span]) -> str:
    return label if highlights else f"{label}: nothing marked"


def disagreement(
    text: str,
    label: str,
    marks: Mapping[str, Sequence[Offsets]],
    numbers: Mapping[str, int],
    votes: Iterable[tuple[Offsets, int]],
    model: Suggestion | None,
) -> str:
    """`marks` has all who saw the text, and `votes` every word with the number of them who marked it.

    `numbers` gives everybody in the report their letter and style.
    """
    layers = []
    for name, spans in marks.items():
        title, number = name if spans else f"{name}: marked nothing", numbers[name]
        layers.append(Layer(key_of(number), title, [Mark(*span) for span in spans], number))
    if model is not None:
        own = [Mark(x.start, x.end, f"{x.score:.2f}") for x in model.highlights]
        layers.append(Layer("model", "the model" if own else "the model: marked nothing", own, len(numbers)))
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
