"""Puts a trained tagger into the package. Usage: python bundle.py MODEL"""

import json
import shutil
import sys
from pathlib import Path

import numpy as np
from safetensors.numpy import save

from lexspan.evidence.areas.tagger import CHANGES, FOLDER, STEPS
from lexspan.evidence.arrays import TINY, read_arrays
from lexspan.evidence.encoding.embedder import MULTILINGUAL
from lexspan.evidence.encoding.encoder import ENCODER_WEIGHTS
from lexspan.evidence.tagging.saved import DESCRIPTION, WEIGHTS
from lexspan.pipeline.loading import embedder

KEPT = 0.8  # of each change to the encoder: nearer to its pretrained weights, it does better on unfamiliar text
MOST_STEPS = 7  # so few that the file compresses to under half
# A label's best word gets a probability of 0.5 or more. With these settings that outweighs the cost of a span, so a
# label that cues have raised has evidence too.
DECODING = {"threshold": 0.2, "span_worth": 2.9, "unlikely": 1e-9}


def changes_in(encoder: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Each change to the pinned encoder as whole steps, with one size of step for each row. So a vector is exact."""
    pinned, arrays = read_arrays(embedder(MULTILINGUAL, None).folder / ENCODER_WEIGHTS), {}
    for name, trained in encoder.items():
        if not name.startswith("pooler") and (change := KEPT * (trained - pinned[name].astype(np.float32))).any():
            largest = np.abs(change).max(1, keepdims=True) if change.ndim == 2 else np.abs(change)
            steps = np.maximum(largest / MOST_STEPS, TINY)
            arrays |= {name: np.rint(change / steps).astype(np.int8), name + STEPS: steps}
    return arrays


if __name__ == "__main__":
    model = Path(sys.argv[1])
    (FOLDER / CHANGES).write_bytes(save(changes_in(read_arrays(model / ENCODER_WEIGHTS))))
    shutil.copyfile(model / WEIGHTS, FOLDER / WEIGHTS)
    description = json.loads((model / DESCRIPTION).read_bytes()) | DECODING
    (FOLDER / DESCRIPTION).write_text(json.dumps(description, indent=2) + "\n", encoding="utf-8")
