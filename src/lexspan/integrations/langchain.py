"""A LangChain text splitter."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from typing import Any

import lexspan
from lexspan.core.errors import InputError
from lexspan.core.extras import needs_extra
from lexspan.sentences.abbreviations import checked_abbreviations
from lexspan.sentences.chunks import check_sizes

with needs_extra("langchain", "the LangChain splitter"):
    from langchain_core.documents import Document
    from langchain_text_splitters import TextSplitter

__all__ = ["LexspanTextSplitter"]


class LexspanTextSplitter(TextSplitter):
    """Gives the chunks of `lexspan.chunk`. A document's metadata has its `start_index` and `end_index`."""

    def __init__(
        self,
        chunk_size: int = 512,
        *,
        length_function: Callable[[str], int] = len,
        overlap: int = 0,
        abbreviations: Iterable[str] = (),
        chunk_overlap: int = 0,
        add_start_index: bool = True,
    ) -> None:
        if chunk_overlap:
            raise InputError("chunk_overlap would cut sentences; give overlap=1, which counts whole ones")
        check_sizes(chunk_size, overlap)
        super().__init__(chunk_size, 0, length_function, add_start_index=add_start_index)
        self._overlap, self._abbreviations = overlap, checked_abbreviations(abbreviations)

    def _chunks(self, text: str) -> list[lexspan.Span]:
        return lexspan.chunk(
            text, self._chunk_size, size=self._length_function, overlap=self._overlap, abbreviations=self._abbreviations
        )

    def split_text(self, text: str) -> list[str]:
        return [chunk.text for chunk in self._chunks(text)]

    def create_documents(self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None) -> list[Document]:
        """LangChain's own would search for each chunk, and find an earlier copy of a repeated clause."""
        documents = []
        for text, metadata in zip(texts, metadatas or [{}] * len(texts), strict=True):
            for chunk in self._chunks(text):
                offsets = {"start_index": chunk.start, "end_index": chunk.end} if self._add_start_index else {}
                documents.append(Document(chunk.text, metadata=deepcopy(metadata) | offsets))
        return documents
