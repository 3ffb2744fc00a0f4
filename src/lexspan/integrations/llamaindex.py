"""A LlamaIndex node parser."""

from collections.abc import Callable, Sequence
from typing import Any

import lexspan
from lexspan.core.extras import needs_extra

with needs_extra("llamaindex", "the LlamaIndex node parser"):
    from llama_index.core.node_parser import NodeParser
    from llama_index.core.node_parser.node_utils import build_nodes_from_splits
    from llama_index.core.schema import BaseNode, Document, MetadataMode, TextNode
    from llama_index.core.utils import get_tqdm_iterable
    from pydantic import ConfigDict, Field, field_serializer

__all__ = ["LexspanNodeParser"]


class LexspanNodeParser(NodeParser):
    """Gives the chunks of `lexspan.chunk`, whose options it takes, as nodes with true offsets."""

    model_config = ConfigDict(extra="forbid")  # so that chunk_size is not taken and ignored

    max_size: int = Field(default=512, ge=1)
    size: Callable[[str], int] | None = None  # by default, len
    overlap: int = Field(default=0, ge=0)
    abbreviations: list[str] = Field(default_factory=list)

    @field_serializer("size")
    def _name_of_size(self, size: Callable[[str], int] | None) -> str | None:
        """For the key of a pipeline's cache."""
        return None if size is None else repr(size)

    @classmethod
    def class_name(cls) -> str:
        return "LexspanNodeParser"

    def _parse_nodes(self, nodes: Sequence[BaseNode], show_progress: bool = False, **_: Any) -> list[BaseNode]:
        parsed: list[BaseNode] = []
        for node in get_tqdm_iterable(nodes, show_progress, "Parsing nodes"):
            text = node.get_content(MetadataMode.NONE)
            chunks = lexspan.chunk(
                text, self.max_size, size=self.size or len, overlap=self.overlap, abbreviations=self.abbreviations
            )
            built = build_nodes_from_splits([chunk.text for chunk in chunks], node, id_func=self.id_func)
            for own, chunk in zip(built, chunks, strict=True):
                own.start_char_idx, own.end_char_idx = chunk.start, chunk.end
            parsed += built
        return parsed

    def _postprocess_parsed_nodes(self, nodes: list[BaseNode], parent_doc_map: dict[str, Document]) -> list[BaseNode]:
        """LlamaIndex's own searches for each chunk, and finds an earlier copy of a repeated clause."""
        offsets = [(node, node.start_char_idx, node.end_char_idx) for node in nodes if isinstance(node, TextNode)]
        nodes = super()._postprocess_parsed_nodes(nodes, parent_doc_map)
        for node, start, end in offsets:
            node.start_char_idx, node.end_char_idx = start, end
        return nodes
