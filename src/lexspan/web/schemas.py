"""What the API takes and gives."""

from itertools import chain, pairwise, repeat
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import astuple

from lexspan.evidence.highlighter import LONGEST_LABEL
from lexspan.files.validation import Strict
from lexspan.pipeline.rows import OFFSET, DefinitionRow, NeedsPerson, ReasonRow, ReferenceRow, Row, SpanRow, UnitRow
from lexspan.sentences.splitter import Convention
from lexspan.text.block import Block, BlockKind, Opens
from lexspan.text.document import Document
from lexspan.text.errors import InputError
from lexspan.text.review import ValueType
from lexspan.text.span import Span
from lexspan.text.triage import ReasonCode
from lexspan.text.warnings import DocumentWarning, WarningCode

LONGEST_TEXT, LONGEST_TO_HIGHLIGHT = 5_000_000, 2_000_000  # characters: about 1,500 and 600 pages
NO_CODE: WarningCode = "other"
FROM_EXTRACT = "As /v1/extract gives them."
Label = Annotated[str, Meta(min_length=1, max_length=LONGEST_LABEL)]
Offset = Annotated[int, Meta(ge=0, le=2**31, description=OFFSET)]
Codes = Annotated[list[WarningCode], Meta(description="The code of each of the warnings, in their order.")]
GridFormat = Literal["xlsx", "csv", "html"]
Page = Annotated[int, Meta(ge=1, le=2**31)]


class PageStart(Strict):
    start: Offset
    page: Page


class BlockRow(Strict):
    start: Offset
    end: Offset
    kind: BlockKind = "paragraph"
    level: Annotated[int, Meta(ge=0, le=2**31)] = 0
    number: str | None = None
    page: Page | None = None
    mark: tuple[Offset, Offset] | None = None
    parent: Annotated[int, Meta(ge=0, le=2**31, description="The index of an earlier block.")] | None = None
    cells: tuple[tuple[Offset, Offset], ...] = ()
    stated: bool = False
    counted: bool = False
    opens: Opens | None = None
    heading: tuple[Offset, Offset] | None = None
    opens_table: bool = False
    links: tuple[tuple[Offset, Offset, Offset | None], ...] = ()

    def block(self, index: int) -> Block:
        if self.parent is not None and self.parent >= index:
            raise InputError(f"body.blocks[{index}].parent: it must be the index of an earlier block")
        if not is_rising([self.start, *chain.from_iterable(self.cells), self.end]):
            raise InputError(f"body.blocks[{index}].cells: they must lie in their block, in order and apart")
        if not all(self.start <= start < end <= self.end for start, end, _ in self.links):
            raise InputError(f"body.blocks[{index}].links: they must lie in their block")
        return Block(*astuple(self))


class TextRequest(Strict):
    text: Annotated[str, Meta(max_length=LONGEST_TEXT)]
    page_starts: Annotated[list[PageStart], Meta(max_length=20_000, description=FROM_EXTRACT)] = []
    blocks: Annotated[list[BlockRow], Meta(description=FROM_EXTRACT)] = []
    warnings: Annotated[list[str], Meta(max_length=100, description=f"{FROM_EXTRACT} They go into the result.")] = []
    warning_codes: Codes = []
    report: Annotated[bool, Meta(description="Whether to add the result as a self-contained HTML page.")] = False
    name: Annotated[str, Meta(max_length=1000, description="The text's heading in the report.")] = "Text"

    def document(self) -> Document:
        page_starts = [(each.start, each.page) for each in self.page_starts]
        if page_starts and (page_starts[0][0] or not is_rising([start for start, _ in page_starts])):
            raise InputError("body.page_starts: the offsets must rise from 0")
        edges = [edge for block in self.blocks for edge in (block.start, block.end)]
        if not is_rising([*edges, len(self.text)]):
            raise InputError("body.blocks: they must lie in the text, in order and apart")
        blocks = [row.block(index) for index, row in enumerate(self.blocks)]
        codes = chain(self.warning_codes, repeat(NO_CODE))
        return Document(self.text, blocks or None, list(map(DocumentWarning, self.warnings, codes)), page_starts)


def is_rising(offsets: list[int]) -> bool:
    return all(first <= second for first, second in pairwise(offsets))


class SentencesRequest(TextRequest):
    abbreviations: Annotated[list[Annotated[str, Meta(max_length=50)]], Meta(max_length=1000)] = []


class SplitRequest(SentencesRequest):
    convention: Convention = "reading"


class ChunkRequest(SentencesRequest):
    max_size: Annotated[int, Meta(ge=20, le=LONGEST_TEXT, description="In characters.")] = 512
    overlap: Annotated[int, Meta(ge=0, le=10, description="In sentences.")] = 0
    count_context: Annotated[bool, Meta(description="Whether a chunk and its context must fit together.")] = False
    links: Annotated[bool, Meta(description="Whether a chunk has `refers_to` and `definitions`.")] = False
    sentence_starts: Annotated[list[Offset], Meta(description="Your own cuts, in place of the splitter's.")] = []

    def sentences(self) -> list[Span]:
        """The text between the given starts, without the white space around it."""
        if not self.sentence_starts:
            return []
        edges = [0, *self.sentence_starts, len(self.text)]
        if not is_rising(edges):
            raise InputError("body.sentence_starts: they must lie in the text, in order")
        sentences = []
        for start, end in pairwise(edges):
            if words := self.text[start:end].strip():
                first = self.text.index(words[0], start)
                sentences.append(Span(first, first + len(words), words))
        return sentences


class FindRequest(TextRequest, kw_only=True):
    citation: Annotated[str, Meta(max_length=1000, description="As people type it, such as 'art 17(3)(b)'.")]


class HighlightRequest(TextRequest):
    text: Annotated[str, Meta(max_length=LONGEST_TO_HIGHLIGHT)]
    label: Annotated[
        Label | Annotated[list[Label], Meta(max_length=100)],
        Meta(description="One or several of /v1/labels. With none, the labels that apply are suggested."),
    ] = []
    top: Annotated[int, Meta(ge=1, le=100, description="Suggest so many labels, whether they apply or not.")] | None = (
        None
    )
    threshold: Annotated[float, Meta(ge=0, le=1, description="The least score of a highlight.")] | None = None
    label_threshold: Annotated[float, Meta(ge=0, le=1, description="The least score of a label.")] | None = None
    urgent: Annotated[list[Label], Meta(max_length=10, description="Labels that need a person.")] = []


class Edges(Strict):
    start: Offset
    end: Offset


class CorrectedKind(Strict):
    label: Label
    spans: list[Edges]


class GridContract(TextRequest):
    corrected: Annotated[list[CorrectedKind] | None, Meta(description="All its clauses, as a person left them.")] = None


class GridRequest(Strict):
    contracts: Annotated[
        list[GridContract], Meta(min_length=1, max_length=1000, description="Each `name` heads a row.")
    ]
    format: GridFormat = "xlsx"


class Quote(Struct):
    """What a cell shows of a span. Its other fields are ignored."""

    text: str
    citation: str | None = None


class SortedArea(Strict):
    label: Label
    spans: list[Quote] = []
    score: Annotated[float | None, Meta(description="None if a person added it.")] = None


class SortedReason(Strict):
    code: ReasonCode
    message: str
    spans: list[Quote] = []


class SortedRequest(Strict):
    """As /v1/highlight answered, or as a person changed that."""

    results: list[SortedArea] = []
    reasons: list[SortedReason] = []
    warnings: list[str] = []
    corrections: Annotated[list[str], Meta(description="What the person changed, in words.")] = []


class SourceSheet(Strict, tag="sheet", tag_field="kind"):
    name: str
    data: bytes
    column: str
    requests: Annotated[list[SortedRequest], Meta(description="One for each text that /v1/sheet/texts gave.")]


class SourceText(Strict, tag="text", tag_field="kind"):
    """Such as an e-mail."""

    name: str
    text: str
    request: SortedRequest


class SortedSheet(Strict):
    sources: Annotated[list[SourceSheet | SourceText], Meta(min_length=1, max_length=10_000)]
    format: Literal["xlsx", "csv"] = "xlsx"


class Result(Struct, kw_only=True):
    warnings: list[str] | UnsetType = UNSET
    warning_codes: Codes | UnsetType = UNSET
    report: str | UnsetType = UNSET


class Spans(Result):
    spans: list[SpanRow]


class Units(Result):
    units: list[UnitRow]
    references: list[ReferenceRow]
    definitions: list[DefinitionRow]


class Cited(Struct):
    units: Annotated[list[int], Meta(description="Indexes into the units of /v1/outline. Several if it is ambiguous.")]


class Highlights(Result):
    results: Annotated[list[Row], Meta(description="Empty if no label applies.")]
    needs_person: NeedsPerson = UNSET
    reasons: Annotated[list[ReasonRow], Meta(description="The gravest first.")] | UnsetType = UNSET


class Kind(Struct):
    label: str
    value_type: ValueType | None


class KindNotFound(Struct):
    label: str
    recall: Annotated[float | None, Meta(description="The share of the contracts with it in which it is found.")]
    is_often_missed: bool
    likeliest: Annotated[SpanRow | None, Meta(description="Of a kind that is often missed.")]


class ContractReview(Result):
    results: Annotated[list[Row], Meta(description="The kinds that were found, likeliest first.")]
    not_found: Annotated[list[KindNotFound], Meta(description="Empty if the text was not checked.")]
    kinds: Annotated[list[Kind], Meta(description="All of them, in the order of the grid's columns.")]


class Labels(Struct):
    labels: list[str]
    threshold: Annotated[float, Meta(description="The model's own.")]
    suggests: Annotated[bool, Meta(description="Whether the model can suggest labels.")]
    urgent: Annotated[list[str], Meta(description="Those that need a person.")]


class Extracted(Struct):
    text: str
    page_starts: list[PageStart]
    blocks: list[BlockRow]
    warnings: list[str]
    warning_codes: Codes


class Column(Struct):
    name: str
    example: Annotated[str, Meta(description="The start of its longest cell near the top.")]


class Columns(Struct):
    columns: list[Column]


class SheetText(Struct, omit_defaults=True):
    id: str
    text: str
    group: str | None = None


class SheetTexts(Struct):
    texts: list[SheetText]
    warnings: Annotated[list[str], Meta(description="The rows and sheets that were left out.")]


class Health(Struct):
    status: Annotated[Literal["ok", "busy"], Meta(description="Busy if anything is full or occupied.")]
    version: str
    instance: Annotated[str, Meta(description="Changes when the server restarts, as its models then may.")]
    full: Annotated[list[str], Meta(description="Which have no room: split, highlight, extract, memory.")]
    occupied: Annotated[list[str], Meta(description="Which have all their workers at work, so that requests wait.")]


class Problem(Struct):
    detail: str
