"""The layers of a BERT encoder as an ONNX graph, built from the weights as their publisher gives them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import GraphProto, TensorProto, helper, numpy_helper

from lexspan.evidence.arrays import TINY, Floats

INPUT = "embeddings"
RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's fused operators
LARGEST_WEIGHT = 63  # of the 127 that fit: without VNNI, a processor's sums of larger ones would overflow


class Graph:
    def __init__(self, weights: Mapping[str, Floats], heads: int, epsilon: float, quantized: bool) -> None:
        self.weights, self.heads, self.epsilon, self.quantized = weights, heads, epsilon, quantized
        self.model = helper.make_model(
            GraphProto(name="encoder"),
            ir_version=9,
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME, 1)],
        )

    def serialized(self, layers: int) -> bytes:
        """From the sum of the embeddings to the last layer, each as [1, subword, width]."""
        states = self.normalized(INPUT, "embeddings")
        for number in range(layers):
            states = self.layer(states, f"encoder.layer.{number}")
        self.model.graph.input.append(helper.make_tensor_value_info(INPUT, TensorProto.FLOAT, [1, "subwords", "width"]))
        self.model.graph.output.append(helper.make_tensor_value_info(states, TensorProto.FLOAT, None))
        return bytes(self.model.SerializeToString())

    def layer(self, states: str, name: str) -> str:
        parts = [self.dense(states, f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        attended = self.node("MultiHeadAttention", parts, domain=RUNTIME, num_heads=self.heads)
        states = self.added(states, attended, f"{name}.attention.output")
        widened = self.node("Gelu", [self.dense(states, f"{name}.intermediate.dense")], domain=RUNTIME)
        return self.added(states, widened, f"{name}.output")

    def added(self, states: str, change: str, name: str) -> str:
        return self.normalized(self.node("Add", [states, self.dense(change, f"{name}.dense")]), name)

    def normalized(self, states: str, name: str) -> str:
        scale, bias = (self.constant(self.weights[f"{name}.LayerNorm.{part}"]) for part in ("weight", "bias"))
        return self.node("LayerNormalization", [states, scale, bias], epsilon=self.epsilon)

    def dense(self, states: str, name: str) -> str:
        matrix, bias = self.weights[f"{name}.weight"], self.constant(self.weights[f"{name}.bias"])
        if not self.quantized:
            return self.node("Add", [self.node("MatMul", [states, self.constant(matrix.T)]), bias])
        steps = np.maximum(np.abs(matrix).max(1) / LARGEST_WEIGHT, TINY)  # one for each output
        rounded = np.rint(matrix / steps[:, None]).astype(np.int8)
        inputs = [states, self.constant(rounded.T), self.constant(steps), "", bias]
        return self.node("DynamicQuantizeMatMul", inputs, domain=RUNTIME)

    def constant(self, array: np.ndarray[Any, Any]) -> str:
        name = f"constant {len(self.model.graph.initializer)}"
        self.model.graph.initializer.append(numpy_helper.from_array(array, name))
        return name

    def node(self, operator: str, inputs: list[str], **attributes: Any) -> str:
        output = f"{operator} {len(self.model.graph.node)}"
        self.model.graph.node.append(helper.make_node(operator, inputs, [output], **attributes))
        return output
