"""The fast splitter's weights, and their file."""

import zlib
from pathlib import Path

from lexspan.core.errors import ModelError
from lexspan.sentences.fast import kernel
from lexspan.sentences.splitter import Splitter

BUNDLED = Path(__file__).with_name("bundled")
WEIGHTS = "weights.zlib"


class FastSplitter(Splitter):
    def __init__(self, weights: bytes) -> None:
        self._weights = weights

    def _find_cuts(self, text: str) -> list[int]:
        return kernel.find_cuts(self._weights, text)


def load(folder: Path, device: str | None) -> FastSplitter:
    """Any bytes of the right length are safe for the kernel, so the length is all there is to check."""
    path = folder / WEIGHTS
    try:
        weights = zlib.decompressobj().decompress(path.read_bytes(), kernel.WEIGHTS_SIZE + 1)
    except zlib.error as error:
        raise ModelError(f"{path}: damaged: {error}") from error
    if len(weights) != kernel.WEIGHTS_SIZE:
        raise ModelError(f"{path}: damaged: it does not unpack to {kernel.WEIGHTS_SIZE} bytes")
    return FastSplitter(weights)
