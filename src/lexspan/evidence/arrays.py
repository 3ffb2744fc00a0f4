"""The few functions on arrays that NumPy lacks."""

from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  # teaches NumPy bfloat16, in which some encoders are published
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file

from lexspan.text.errors import ModelError

Floats = NDArray[np.floating[Any]]
TINY = 1e-30


def read_arrays(path: Path) -> dict[str, Floats]:
    try:
        return load_file(path)
    except (SafetensorError, OSError) as error:
        raise ModelError(f"{path}: damaged: {error}") from error


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(logits / 2)) / 2
    return chances


def softmax(logits: Floats, axis: int = -1) -> Floats:
    powers: Floats = np.exp(logits - logits.max(axis, keepdims=True))
    powers /= powers.sum(axis, keepdims=True)
    return powers


def gelu(values: Floats) -> Floats:
    """Within 0.0005 of the exact one, which needs the error function."""
    return values * sigmoid(1.5957691 * values * (1 + 0.044715 * values * values))


def unit(vectors: Floats) -> Floats:
    """Scaled to a length of 1 along the last axis."""
    lengths: Floats = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.maximum(lengths, TINY)
