"""What LangChain and LlamaIndex are told of a file and a chunk. Vector stores take only plain values."""

from collections.abc import Container, Sequence
from os import PathLike, fspath

from lexspan.text.chunk import Chunk
from lexspan.text.document import Document
from lexspan.text.span import Span


def file_metadata(path: str | PathLike[str], document: Document) -> dict[str, str]:
    warnings = {"warnings": "; ".join(document.warnings)} if document.warnings else {}
    return {"source": fspath(path)} | warnings


def chunk_metadata(chunk: Chunk, inherited: Container[str]) -> dict[str, str]:
    """Only what it has. Where the document has a key of the same name, the chunk's gets "chunk_" before it."""
    own = {
        "citation": chunk.citation,
        "path": " > ".join(chunk.path),
        "context": chunk.context,
        "pages": ", ".join(map(str, chunk.pages)),
        "kind": "" if chunk.kind == "text" else chunk.kind,
        "refers_to": "; ".join(unit.citation or "" for unit in chunk.refers_to or ()),
        "refers_to_offsets": offsets_of(chunk.refers_to),
        "terms": "; ".join(" ".join(each.term.text.split()) for each in chunk.definitions or ()),
        "definition_offsets": offsets_of(chunk.definitions),
    }
    return {f"chunk_{key}" if key in inherited else key: value for key, value in own.items() if value}


def offsets_of(spans: Sequence[Span] | None) -> str:
    """Such as "120-348; 902-1010"."""
    return "; ".join(f"{span.start}-{span.end}" for span in spans or ())


def layout_or(text: str, read: Document | None) -> Document:
    """The blocks and pages of a file still hold if no step has changed its text."""
    return read if read is not None and read.text == text else Document(text)
