"""The fast splitter's weights, and their files."""

import zlib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from lexspan.sentences.fast import kernel
from lexspan.sentences.splitter import Convention, Splitter
from lexspan.text.errors import ModelError

if kernel.RUNS_AVX2:
    from lexspan.sentences.fast.kernel_avx2 import find_cuts
else:
    from lexspan.sentences.fast.kernel import find_cuts

BUNDLED = Path(__file__).with_name("bundled")
BUNDLED_VERSION = 3  # of its format, so that a split need not read the manifest
# Every model has the first. One that saw sentences in the reading convention has weights for that too.
FILES: dict[Convention, str] = {"corpus": "weights.zlib", "reading": "reading.zlib"}
BLOCKS = list(kernel.BLOCKS)
# The blocks of features that each convention's weights have. Those for the corpus gain nothing from the layout.
FORMAT_1_FEATURES: dict[Convention, list[str]] = {"corpus": ["near", "far"]}
FEATURES: dict[Convention, list[str]] = {"corpus": ["near", "far"], "reading": ["near", "far", "layout"]}


class FastSplitter(Splitter):
    def __init__(self, weights: Mapping[Convention, bytes]) -> None:
        self._weights = dict(weights)

    def _find_cuts(self, text: str) -> Sequence[int]:
        return find_cuts(self._weights["corpus"], text, False)

    def _find_reading_cuts(self, text: str) -> Sequence[int]:
        if "reading" not in self._weights:
            return self._find_cuts(text)
        return find_cuts(self._weights["reading"], text, True)


class BundledSplitter(Splitter):
    """Unpacks a convention's weights on their first use, as most programs need only one convention."""

    def _find_cuts(self, text: str) -> Sequence[int]:
        return find_cuts(bundled_weights("corpus"), text, False)

    def _find_reading_cuts(self, text: str) -> Sequence[int]:
        return find_cuts(bundled_weights("reading"), text, True)


@cache
def bundled_weights(convention: Convention) -> bytes:
    return read_weights(BUNDLED / FILES[convention], FEATURES[convention], BUNDLED_VERSION)


def load(folder: Path, version: int, device: str | None) -> FastSplitter:
    features = FORMAT_1_FEATURES if version == 1 else named_features(folder)
    return FastSplitter({key: read_weights(folder / FILES[key], blocks, version) for key, blocks in features.items()})


def named_features(folder: Path) -> dict[Convention, list[str]]:
    import json  # slow to import, and the bundled model never needs it

    from lexspan.files.model_folder import MANIFEST

    path = folder / MANIFEST
    if not path.exists():  # it is being trained
        return {key: blocks for key, blocks in FEATURES.items() if (folder / FILES[key]).exists()}
    features = json.loads(path.read_bytes()).get("features")
    if not isinstance(features, dict) or "corpus" not in features:
        raise ModelError(f"{path}: damaged: it needs the 'features' of the corpus convention")
    known = [BLOCKS[:count] for count in range(2, len(BLOCKS) + 1)]
    if not all(key in FILES and blocks in known for key, blocks in features.items()):
        raise ModelError(f"{path}: this lexspan does not have its features; a newer one may open it")
    return features


def read_weights(path: Path, blocks: list[str], version: int) -> bytes:
    """Any bytes of the right length are safe for the kernel, so the length is all there is to check."""
    _, row_count = kernel.BLOCKS[blocks[-1]]
    size = kernel.HEAD_SIZE + row_count * kernel.UNIT_COUNT + (kernel.GLANCE_SIZE if version >= 3 else 0)
    try:
        weights = zlib.decompressobj().decompress(path.read_bytes(), size + 1)
    except zlib.error as error:
        raise ModelError(f"{path}: damaged: {error}") from error
    if len(weights) != size:
        raise ModelError(f"{path}: damaged: it does not unpack to {size} bytes")
    return weights
