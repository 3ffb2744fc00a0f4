"""Documents with their true sentences."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from lexspan.files.inputs import JSON_LINES, find_files, read_records
from lexspan.files.records import Record
from lexspan.sentences.splitter import CONVENTIONS
from lexspan.text.errors import InputError
from lexspan.text.offsets import Offsets


@dataclass(frozen=True)
class Labelled:
    id: str
    text: str
    spans: list[Offsets]
    lang: str | None = None
    kind: str | None = None
    convention: str | None = None  # of its spans; a text with no spans is used only to train this convention

    @property
    def cell(self) -> str:
        """Its language and kind, such as "de-law". Scores and training weights are grouped by these cells."""
        return "-".join(filter(None, [self.lang, self.kind])) or "all"


def read_labelled(path: Path) -> list[Labelled]:
    documents = [document_of(record, sentences_in(record, record.text)) for record in read_records(path)]
    if not any(document.spans for document in documents):
        raise InputError(f"{path}: holds no labelled sentences")
    return documents


def read_corpus(paths: Iterable[Path]) -> list[Labelled]:
    return [document for file in find_files(paths, JSON_LINES) for document in read_labelled(file)]


def read_unlabelled(path: Path) -> list[Labelled]:
    return [document_of(record, []) for record in read_records(path)]


def read_predictions(path: Path, gold: list[Labelled]) -> list[list[Offsets]]:
    """Each gold document's predicted spans, matched by id or, if no prediction has one, by order."""
    records = list(read_records(path))
    if any("id" in record.fields for record in records):
        records = match_by_id(records, gold, path)
    elif len(records) != len(gold):
        raise InputError(f"{path}: {len(records)} predictions without ids for {len(gold)} gold documents")
    for record, document in zip(records, gold, strict=True):
        if record.fields.get("text", document.text) != document.text:
            raise record.error(f"its text is not that of the gold document {document.id!r}")
    return [sentences_in(record, document.text) for record, document in zip(records, gold, strict=True)]


def match_by_id(records: list[Record], gold: list[Labelled], path: Path) -> list[Record]:
    by_id: dict[str, Record] = {}
    for record in records:
        if by_id.setdefault(str(record.id), record) is not record:
            raise record.error(f"the id {record.id!r} is used twice")
    for document in gold:
        if document.id not in by_id:
            raise InputError(f"{path}: no prediction for the gold document {document.id!r}")
    return [by_id[document.id] for document in gold]


def document_of(record: Record, spans: list[Offsets]) -> Labelled:
    lang, kind = (str(record.fields.get(key) or "").strip().lower() or None for key in ("lang", "kind"))
    convention = record.fields.get("convention")
    if convention not in (None, *CONVENTIONS):
        raise record.error(f"the convention must be 'reading' or 'corpus', not {convention!r}")
    return Labelled(str(record.id), record.text, spans, lang, kind, convention)


def sentences_in(record: Record, text: str) -> list[Offsets]:
    return trimmed(record.spans_in(text), text)


def trimmed(spans: Iterable[Offsets], text: str) -> list[Offsets]:
    """The spans in order, without white space at their edges. They may overlap."""
    sentences = set()
    for start, end in spans:
        piece = text[start:end].lstrip()
        if piece:
            sentences.add((end - len(piece), end - len(piece) + len(piece.rstrip())))
    return sorted(sentences)
