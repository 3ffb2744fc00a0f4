"""The one interface of an encoder, and an encoder that needs no PyTorch."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or the import of onnxruntime saves a device id and queues an event

import numpy as np
import onnxruntime
from safetensors import SafetensorError, safe_open

from lexspan.evidence.arrays import Floats
from lexspan.evidence.encoding.graph import INPUT, Graph
from lexspan.files.validation import read_saved
from lexspan.text.errors import ModelError

CONFIG, ENCODER_WEIGHTS = "config.json", "model.safetensors"

onnxruntime.disable_telemetry_events()  # in case the program has imported it before


class Encoder(Protocol):
    @property
    def longest(self) -> int:
        """The most subwords in a row."""

    def states(self, rows: Sequence[Sequence[int]]) -> list[Floats]:
        """The last layer for each row of subwords, as [subword, width]."""


@dataclass(frozen=True)
class Architecture:
    """What counts of a Hugging Face config.json."""

    model_type: str
    hidden_act: str = "gelu"
    position_embedding_type: str = "absolute"
    num_hidden_layers: int = 12
    num_attention_heads: int = 12
    layer_norm_eps: float = 1e-12
    pad_token_id: int | None = None

    @property
    def runs_without_torch(self) -> bool:
        is_bert = self.model_type in ("bert", "roberta", "xlm-roberta", "camembert")
        return is_bert and self.hidden_act == "gelu" and self.position_embedding_type == "absolute"

    @property
    def first_position(self) -> int:
        return 0 if self.model_type == "bert" else (self.pad_token_id or 0) + 1


def architecture_of(folder: Path) -> Architecture:
    return read_saved(folder / CONFIG, Architecture)


class OnnxEncoder:
    """Runs one row at a time. So nothing is padded, and the rounding of one text never depends on another."""

    def __init__(
        self,
        folder: Path,
        quantized: bool = True,
        changes: Mapping[str, Floats] | None = None,
        layers: int | None = None,
    ) -> None:
        """`quantized` multiplies in 8 bits. `changes` are added to the weights of their names.

        With `layers`, only so many of the first ones run.
        """
        shape, path = architecture_of(folder), folder / ENCODER_WEIGHTS
        try:
            file = safe_open(path, "numpy")
            names = {current_name(name): name for name in file.keys()}  # noqa: SIM118  # it is no dict
            self._subwords = file.get_slice(names.pop("embeddings.word_embeddings.weight"))  # most of it is never read
            weights = {name: file.get_tensor(saved).astype(np.float32) for name, saved in names.items()}
            for name, change in (changes or {}).items():
                weights[name] += change
            places = weights["embeddings.position_embeddings.weight"][shape.first_position :]
            self._places = places + weights["embeddings.token_type_embeddings.weight"][0]
            graph = Graph(weights, shape.num_attention_heads, shape.layer_norm_eps, quantized)
            self._graph = graph.serialized(layers or shape.num_hidden_layers)
        except (SafetensorError, KeyError) as error:
            raise ModelError(f"{path}: damaged: {error}") from error
        self._session = session_of(self._graph)

    @property
    def longest(self) -> int:
        return len(self._places)

    def states(self, rows: Sequence[Sequence[int]]) -> list[Floats]:
        return [self._session.run(None, {INPUT: self._embeddings(row)[None]})[0][0] for row in rows]

    def _embeddings(self, row: Sequence[int]) -> Floats:
        subwords = np.concatenate([self._subwords[number : number + 1] for number in row])
        embeddings: Floats = subwords.astype(np.float32) + self._places[: len(row)]
        return embeddings

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_subwords": self._subwords[:], "_session": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _session=session_of(state["_graph"]))


def current_name(name: str) -> str:
    """Older files have the architecture in front, and other names for a normalization's weights."""
    bare = name.removeprefix("bert.").removeprefix("roberta.")
    return bare.replace("LayerNorm.gamma", "LayerNorm.weight").replace("LayerNorm.beta", "LayerNorm.bias")


def session_of(graph: bytes) -> Any:
    options = onnxruntime.SessionOptions()
    threads = os.environ.get("OMP_NUM_THREADS", "")  # by which workers share the cores
    options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # it is fused already
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
