"""Agreement as JSON, as text and as HTML."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from lexspan.annotations.annotated import Annotated
from lexspan.annotations.figures import Agreement, Dispute, Figures, shown
from lexspan.annotations.votes import cases_of, votes
from lexspan.files.outputs import without_surrogates
from lexspan.render import pages, views
from lexspan.render.layers import layered
from lexspan.render.terminal import one_line
from lexspan.text.escapes import printable

if TYPE_CHECKING:
    from lexspan.evidence.highlighter import Highlighter

HEADINGS = ["        pairwise F1   F1 to others   alpha", "texts   span   word   span   word   word  label"]
COLUMNS = (
    "Texts",
    "Pairwise span F1",
    "Pairwise word F1",
    "Span F1 to others",
    "Word F1 to others",
    "Word alpha",
    "Label alpha",
)
MEANING = "F1 is 100 where marks are the same. Alpha is 1 for full agreement, and 0 for chance."


class Report(Agreement):
    """Shows as the HTML report in a notebook, and as the tables elsewhere."""

    def __repr__(self) -> str:
        return text_of(self)

    def _repr_html_(self) -> str:
        return without_surrogates(pages.notebook_cell("".join(sections_of(self, None))))


def fields_of(agreement: Agreement) -> dict[str, Any]:
    return vars(agreement) | {"disputes": list(map(dispute_fields, agreement.disputes))}


def dispute_fields(dispute: Dispute) -> dict[str, Any]:
    labels = {"disputed_labels": dispute.disputed_labels} if dispute.disputed_labels else {}
    return {"id": dispute.document.id, "disputed_words": dispute.disputed_words, **labels}


def text_of(agreement: Agreement) -> str:
    width = max(len(printable(name)) for name in ["all labels", *agreement.labels, *agreement.annotators])
    parts = [
        text_table("label", [*agreement.labels.items(), ("all labels", agreement.overall)], width),
        text_table("annotator", list(agreement.annotators.items()), width),
    ]
    if agreement.disputes:
        lines = (printable(line) for dispute in agreement.disputes for line in dispute_lines(dispute))
        parts.append("\n".join(["Most disputed texts, by words in dispute", *lines]))
    if agreement.disputes_left_out:
        parts.append(left_out(agreement))
    return "\n\n".join(parts)


def dispute_lines(dispute: Dispute) -> Iterator[str]:
    document = dispute.document
    yield f"{dispute.disputed_words:7.1f}  {document.id}  {one_line(document.text[:200])[:70]}"
    yield from (f"{'':9}{who_chose(document, label)}" for label in dispute.disputed_labels)


def who_chose(document: Annotated, label: str) -> str:
    others = [name for name in document.annotators if name not in document.marks[label]]
    return f"{label}: chosen by {', '.join(document.marks[label])} with no words marked, and not by {', '.join(others)}"


def left_out(agreement: Agreement) -> str:
    listed, others = len(agreement.disputes), agreement.disputes_left_out
    return f"Of {pages.counted(listed + others, 'disputed text')}, this shows {listed:,} and leaves out {others:,}."


def text_table(title: str, rows: list[tuple[str, Figures]], width: int) -> str:
    lines = [f"{'':{width}}  {HEADINGS[0]}", f"{title:{width}}  {HEADINGS[1]}"]
    lines += (f"{printable(name):{width}}" + "".join(f"{x:>7}" for x in shown(figures)) for name, figures in rows)
    return "\n".join(lines)


def html_of(agreement: Agreement, model: "Highlighter | None") -> str:
    return pages.report("Agreement", sections_of(agreement, model))


def sections_of(agreement: Agreement, model: "Highlighter | None") -> Iterator[str]:
    numbers = {name: number for number, name in enumerate(agreement.annotators)}
    by_label = table("Label", [*agreement.labels.items(), ("All labels", agreement.overall)])
    yield pages.section("By label", pages.note(MEANING) + by_label)
    by_key = [(f"{views.key_of(numbers[name])}: {name}", figures) for name, figures in agreement.annotators.items()]
    yield pages.section("By annotator", table("Annotator", by_key))
    if agreement.disputes_left_out:
        yield pages.note(left_out(agreement))
    for dispute in agreement.disputes:
        yield dispute_section(dispute, numbers, model)


def dispute_section(dispute: Dispute, numbers: Mapping[str, int], model: "Highlighter | None") -> str:
    document, labels = dispute.document, dispute.disputed_labels
    amounts = [f"{dispute.disputed_words:.1f} words"] if dispute.disputed_words else []
    amounts += [pages.counted(len(labels), "label")] if labels else []
    choices = "".join(pages.note(who_chose(document, label)) for label in labels)
    text = "".join(label_views(document, numbers, model)) or layered(document.text, [])
    return pages.section(f"Text {document.id}: {' and '.join(amounts)} in dispute", choices + text)


def table(title: str, rows: list[tuple[str, Figures]]) -> str:
    return pages.table([title, *COLUMNS], ([name, *shown(figures)] for name, figures in rows))


def label_views(document: Annotated, numbers: Mapping[str, int], model: "Highlighter | None") -> Iterator[str]:
    cases, words = list(cases_of([document])), document.words
    found = model.evidence(document.text, [case.label for case in cases]) if model else [None] * len(cases)
    for case, suggestion in zip(cases, found, strict=True):
        names = sorted(document.annotators, key=lambda name: numbers[name])
        marks = {name: list(map(words.offsets, case.voters.get(name, []))) for name in names}
        counts = votes(case.voters.values())
        voted = ((offsets, counts[n]) for n, offsets in enumerate(zip(words.starts, words.ends, strict=True)))
        yield views.disagreement(document.text, case.label, marks, numbers, voted, suggestion)
