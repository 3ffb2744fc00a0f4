"""A LangChain document loader and text splitter."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from os import PathLike
from typing import Any

import lexspan
from lexspan.integrations.metadata import chunk_metadata, file_metadata, layout_or
from lexspan.outline.chunks import Sizing
from lexspan.pipeline.jobs.chunk import Chunk
from lexspan.sentences.abbreviations import checked_abbreviations
from lexspan.text.document import document_of
from lexspan.text.errors import InputError
from lexspan.text.extras import needs_extra

with needs_extra("langchain", "the LangChain integration"):
    from langchain_core.document_loaders import BaseLoader
    from langchain_core.documents import Document
    from langchain_text_splitters import TextSplitter

__all__ = ["LexspanLoader", "LexspanTextSplitter"]


class ReadDocument(Document):
    """It keeps the file's blocks and pages for the splitter, and is saved as a plain document."""

    _read: lexspan.Document | None = None

    @classmethod
    def lc_id(cls) -> list[str]:
        return Document.lc_id()


class LexspanLoader(BaseLoader):
    """Gives a file as `lexspan.read` does, in one document, so that no sentence is cut at a page's end."""

    def __init__(self, file_path: str | PathLike[str], *, ocr: bool = False) -> None:
        self.file_path, self.ocr = file_path, ocr

    def lazy_load(self) -> Iterator[Document]:
        read = lexspan.read(self.file_path, ocr=self.ocr)
        document = ReadDocument(page_content=read.text, metadata=file_metadata(self.file_path, read))
        document._read = read
        yield document


class LexspanTextSplitter(TextSplitter):
    """Gives the chunks of `lexspan.chunk`. A document's metadata has its offsets, citation and context."""

    def __init__(
        self,
        chunk_size: int = 512,
        *,
        length_function: Callable[[str], int] = len,
        abbreviations: Iterable[str] = (),
        chunk_overlap: int = 0,
        add_start_index: bool = True,
        links: bool = False,
        **sizing: Any,
    ) -> None:
        """`sizing` takes the other options of `lexspan.chunk`, such as `overlap`."""
        if chunk_overlap:
            raise InputError("chunk_overlap would cut sentences; give overlap=1, which counts whole ones")
        words = checked_abbreviations(abbreviations)
        self._job = Chunk(sizing=Sizing(chunk_size, length_function, **sizing), abbreviations=words, links=links)
        super().__init__(chunk_size, 0, length_function, add_start_index=add_start_index)

    def split_text(self, text: str) -> list[str]:
        return [chunk.text for chunk in self._job.find(document_of(text))]

    def split_documents(self, documents: Iterable[Document]) -> list[Document]:
        given = list(documents)
        texts = [layout_or(each.page_content, getattr(each, "_read", None)) for each in given]
        return self.create_documents(texts, [each.metadata for each in given])

    def create_documents(
        self, texts: Sequence[str | lexspan.Document], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        """LangChain's own would search for each chunk, and find an earlier copy of a repeated clause."""
        documents = []
        for text, metadata in zip(texts, metadatas or [{}] * len(texts), strict=True):
            for chunk in self._job.find(document_of(text)):
                offsets = {"start_index": chunk.start, "end_index": chunk.end} if self._add_start_index else {}
                own = deepcopy(metadata) | offsets | chunk_metadata(chunk, metadata)
                documents.append(Document(chunk.text, metadata=own))
        return documents
