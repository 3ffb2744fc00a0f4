"""A LlamaIndex reader and node parser."""

from collections.abc import Callable, Sequence
from os import PathLike, fspath
from typing import Any

import lexspan
from lexspan.files.limits import LIMITS, MB
from lexspan.integrations.metadata import chunk_metadata, file_metadata, layout_or
from lexspan.pipeline.jobs.chunk import Chunk
from lexspan.readers.reading import read_source
from lexspan.text.extras import needs_extra

with needs_extra("llamaindex", "the LlamaIndex integration"):
    import cloudpickle
    from llama_index.core.node_parser import NodeParser
    from llama_index.core.node_parser.node_utils import build_nodes_from_splits
    from llama_index.core.readers.base import BaseReader
    from llama_index.core.schema import BaseNode, Document, MediaResource, MetadataMode, TextNode
    from llama_index.core.utils import get_tqdm_iterable
    from pydantic import ConfigDict, Field, field_serializer

__all__ = ["LexspanNodeParser", "LexspanReader"]
PROBES = ("", "The tenant's rent is $1,250.50 a month.", "§ 5 Mietpreisbremse\n\n  für Wohnräume 😞")


class ReadDocument(Document):
    """It keeps the file's blocks and pages for the parser."""

    _read: lexspan.Document | None = None

    def __setstate__(self, state: dict[str, Any]) -> None:
        """LlamaIndex's own drops private attributes, so a worker would lose the pages."""
        super().__setstate__(state)
        self._read = state["__pydantic_private__"]["_read"]


class LexspanReader(BaseReader):
    """Gives a file as `lexspan.read` does, in one document. It also serves as a `file_extractor`."""

    def __init__(self, *, ocr: bool = False) -> None:
        self.ocr = ocr

    def lazy_load_data(
        self, file: str | PathLike[str], extra_info: dict[str, Any] | None = None, fs: Any = None
    ) -> list[Document]:
        """`fs` is the fsspec file system that holds the file, if it is not on this machine."""
        if fs is None:
            read = lexspan.read(file, ocr=self.ocr)
        else:
            with fs.open(fspath(file), "rb") as opened:
                data = opened.read(LIMITS.max_file_size * MB + 1)  # enough to tell a file that is too large
            read = read_source(data, self.ocr, fspath(file))
        own = file_metadata(file, read)
        document = ReadDocument(text_resource=MediaResource(text=read.text), excluded_embed_metadata_keys=[*own])
        document.metadata = own | (extra_info or {})
        document._read = read
        return [document]


class LexspanNodeParser(NodeParser):
    """Gives the chunks of `lexspan.chunk`, whose options it takes, as nodes with true offsets."""

    model_config = ConfigDict(extra="forbid")  # so that chunk_size is not taken and ignored

    max_size: int = Field(default=512, ge=1)
    size: Callable[[str], int] | None = None  # by default, len
    overlap: int = Field(default=0, ge=0)
    abbreviations: list[str] = Field(default_factory=list)
    count_context: bool = False
    links: bool = False

    @field_serializer("size")
    def _name_of_size(self, size: Callable[[str], int] | None) -> str | None:
        """For the key of a pipeline's cache, which drops a function's repr. Closures differ in what they measure."""
        if size is None:
            return None
        named = size if hasattr(size, "__qualname__") else type(size)
        return f"{named.__module__}.{named.__qualname__} {[size(probe) for probe in PROBES]}"

    def __getstate__(self) -> dict[str, Any]:
        """LlamaIndex's own drops a lambda or a closure, so a worker would measure in characters."""
        without_size = self.model_copy(update={"size": None})
        return NodeParser.__getstate__(without_size) | {"size": cloudpickle.dumps(self.size)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self.size = cloudpickle.loads(state["size"])

    @classmethod
    def class_name(cls) -> str:
        return "LexspanNodeParser"

    def _parse_nodes(self, nodes: Sequence[BaseNode], show_progress: bool = False, **_: Any) -> list[BaseNode]:
        job = Chunk.of(dict(self) | {"size": self.size or len})
        parsed: list[BaseNode] = []
        for node in get_tqdm_iterable(nodes, show_progress, "Parsing nodes"):
            chunks = job.find(layout_or(node.get_content(MetadataMode.NONE), getattr(node, "_read", None)))
            built = build_nodes_from_splits([chunk.text for chunk in chunks], node, id_func=self.id_func)
            for own, chunk in zip(built, chunks, strict=True):
                own.start_char_idx, own.end_char_idx = chunk.start, chunk.end
                own.metadata = chunk_metadata(chunk, node.metadata) if self.include_metadata else {}
                not_embedded = [key for key in own.metadata if not key.endswith("context")]
                own.excluded_embed_metadata_keys = [*own.excluded_embed_metadata_keys, *not_embedded]
                offsets = [key for key in own.metadata if key.endswith("_offsets")]
                own.excluded_llm_metadata_keys = [*own.excluded_llm_metadata_keys, *offsets]
            parsed += built
        return parsed

    def _postprocess_parsed_nodes(self, nodes: list[BaseNode], parent_doc_map: dict[str, Document]) -> list[BaseNode]:
        """LlamaIndex's own searches for each chunk, and finds an earlier copy of a repeated clause."""
        offsets = [(node, node.start_char_idx, node.end_char_idx) for node in nodes if isinstance(node, TextNode)]
        nodes = super()._postprocess_parsed_nodes(nodes, parent_doc_map)
        for node, start, end in offsets:
            node.start_char_idx, node.end_char_idx = start, end
        return nodes
