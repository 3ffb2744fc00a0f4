"""What the API takes and gives."""

from itertools import pairwise
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, field_validator

from lexspan.core.model import Convention
from lexspan.evidence.highlighter import LONGEST_LABEL

LONGEST_TEXT, LONGEST_TO_HIGHLIGHT = 5_000_000, 2_000_000  # characters: about 1,500 and 600 pages
OFFSET = "In Unicode code points, not UTF-16 units or bytes."
Label = Annotated[str, Field(min_length=1, max_length=LONGEST_LABEL)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class PageStart(Strict):
    start: int = Field(ge=0, le=2**31, description=OFFSET)
    page: int = Field(ge=1, le=2**31)


class TextRequest(Strict):
    text: str = Field(max_length=LONGEST_TEXT)
    page_starts: list[PageStart] = Field([], max_length=20_000, description="From /v1/extract, for each span's pages.")
    report: bool = Field(False, description="Whether to add the result as a self-contained HTML page.")
    name: str = Field("Text", max_length=1000, description="The text's heading in the report.")

    @field_validator("page_starts")
    @classmethod
    def rising(cls, starts: list[PageStart]) -> list[PageStart]:
        if (starts and starts[0].start) or any(a.start > b.start for a, b in pairwise(starts)):
            raise ValueError("the offsets must rise from 0")
        return starts


class SentencesRequest(TextRequest):
    abbreviations: list[Annotated[str, Field(max_length=50)]] = Field([], max_length=1000)


class SplitRequest(SentencesRequest):
    convention: Convention = "reading"


class ChunkRequest(SentencesRequest):
    max_size: int = Field(512, ge=20, le=LONGEST_TEXT, description="In characters.")
    overlap: int = Field(0, ge=0, le=10, description="In sentences.")


class HighlightRequest(TextRequest):
    text: str = Field(max_length=LONGEST_TO_HIGHLIGHT)
    label: Label | Annotated[list[Label], Field(max_length=100)] = Field(
        [], description="One or several of /v1/labels. With none, the labels that apply are suggested."
    )
    top: int | None = Field(None, ge=1, le=100, description="Suggest so many labels, whether they apply or not.")
    threshold: float | None = Field(None, ge=0, le=1, description="The least score of a highlight.")


class Span(BaseModel):
    start: int = Field(description=OFFSET)
    end: int = Field(description=f"Exclusive. {OFFSET}")
    text: str
    pages: list[int] = []


class Spans(BaseModel):
    spans: list[Span]
    report: str | None = None


class Highlight(Span):
    score: float


class Evidence(BaseModel):
    label: str
    score: float | None = None
    spans: list[Highlight]


class Highlights(BaseModel):
    results: list[Evidence] = Field(description="Empty if no label applies.")
    report: str | None = None


class Labels(BaseModel):
    labels: list[str]
    threshold: float = Field(description="The model's own.")
    suggests: bool = Field(description="Whether the model can suggest labels.")


class Extracted(BaseModel):
    text: str
    page_starts: list[PageStart]
    warning: str | None


class Health(BaseModel):
    status: str
    version: str


class Problem(BaseModel):
    detail: str
