"""Every released model gives the results that its release gave. The varied text is model-written.

To record a new release's models, run this file under that release. It adds to recorded.json and changes no entry.
"""

import json
import re
import shutil
import zlib
from hashlib import shake_128
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from conftest import require_hub

import lexspan
from lexspan.evidence.encoding.embedder import ENGLISH, Embedder
from lexspan.pipeline.loading import open_encoder

MODELS = Path(__file__).with_name("models")
RECORDED = MODELS / "recorded.json"
SCRAMBLED = "scrambled-format-1"
NAMES = [*sorted(path.parent.name for path in MODELS.glob("*/manifest.json")), SCRAMBLED]
TEXT = (MODELS / "varied.txt").read_text(encoding="utf-8")
LAYOUTS = {
    "plain": TEXT,
    "wrapped": re.sub(r"(.{35,60}) ", "\\1\r\n", TEXT),
    "capitals": TEXT.upper().replace("\n\n", "\n\f"),
    "run on": " ".join(TEXT.lower().split()),
}
# A fast evidence model reads through the bundled splitter and outline, so its text leaves them no doubt.
PLAIN = """1. Rent

1.1 The rent is due each month, and is $900 or 30% of the café's takings. The lift is old.

1.2 The keys are with the agent.

2. Rules

2.1 The tenant agrees that:

(a) no dog may be kept here; and

(b) post goes to the office.

2.2 Music stops at ten."""
LEXICON_SIZE = 2**19  # bytes at the start of a fast model of format 1


def scrambled(folder):
    """A fast model with arbitrary weights and no early answer, so that every feature sways its cuts."""
    shutil.copytree(MODELS / "bundled-format-1", folder)
    weights = zlib.decompress((folder / "weights.zlib").read_bytes())
    network = (2**40).to_bytes(8, "little") + shake_128(b"").digest(len(weights) - LEXICON_SIZE - 8)
    (folder / "weights.zlib").write_bytes(packed := zlib.compress(weights[:LEXICON_SIZE] + network))
    manifest = {"format_version": 1, "kind": "fast", "files": {"weights.zlib": f"crc32:{zlib.crc32(packed):08x}"}}
    (folder / "manifest.json").write_text(json.dumps(manifest))
    return folder


# In full precision, as 16 and 8 bits give other scores on other processors.
@patch("torch.cpu._is_avx512_bf16_supported", bool)
@patch("lexspan.pipeline.loading.open_encoder", lambda folder, device, quantized: open_encoder(folder, device, False))
@patch("lexspan.pipeline.loading.embedder", lambda name, _: Embedder(name, lambda x: open_encoder(x, "cpu", False)))
def results_of(name):
    """Under each key, the offsets and the scores."""
    if "categories" in name:
        require_hub(ENGLISH)
    with TemporaryDirectory() as scratch:
        model = lexspan.load(scrambled(Path(scratch, name)) if name == SCRAMBLED else MODELS / name, device="cpu")
    if not name.startswith("evidence"):
        found = {layout: model.split(text, convention="corpus") for layout, text in LAYOUTS.items()}
        if (MODELS / name / "reading.zlib").exists():
            found |= {f"{layout}, reading": model.split(text) for layout, text in LAYOUTS.items()}
        return {layout: {"offsets": [x.end for x in spans], "scores": []} for layout, spans in found.items()}
    results, text = {}, PLAIN if "fast" in name or "categories" in name else TEXT
    for label in model.labels:
        for threshold in None, 0.1:
            marks = model.highlight(text, label, threshold=threshold)
            offsets = [edge for mark in marks for edge in (mark.start, mark.end)]
            results[f"{label} at {threshold}"] = {"offsets": offsets, "scores": [mark.score for mark in marks]}
    if "fast" in name or "categories" in name:
        results["suggestions"] = {"offsets": [], "scores": [x.score for x in sorted(model.suggest(text, top=3))]}
    if "default" in name:
        scores = [x.score for part in TEXT.split("\n\n") for x in sorted(model.suggest(part, top=len(model.labels)))]
        results["suggestions"] = {"offsets": [], "scores": scores}
    return results


@pytest.mark.parametrize("name", NAMES)
def test_recorded_results(name):
    recorded, results = json.loads(RECORDED.read_text())[name], results_of(name)
    assert results.keys() == recorded.keys()
    for key, expected in recorded.items():
        assert results[key]["offsets"] == expected["offsets"], key
        assert results[key]["scores"] == pytest.approx(expected["scores"], abs=0.001), key


def test_a_field_that_a_saved_model_lacks_takes_its_default(tmp_path):
    folder = shutil.copytree(MODELS / "evidence-default-format-1", tmp_path / "model")
    described, manifest = (json.loads((folder / name).read_text()) for name in ("tagger.json", "manifest.json"))
    del described["label_threshold"]
    (folder / "tagger.json").write_bytes(data := json.dumps(described).encode())
    manifest["files"]["tagger.json"] = f"crc32:{zlib.crc32(data):08x}"
    (folder / "manifest.json").write_text(json.dumps(manifest))
    assert lexspan.load(folder).suggest(TEXT) == lexspan.load(MODELS / "evidence-default-format-1").suggest(TEXT)


if __name__ == "__main__":
    recorded = json.loads(RECORDED.read_text()) if RECORDED.exists() else {}
    lines = (f"{json.dumps(name)}: {json.dumps(recorded.get(name) or results_of(name))}" for name in NAMES)
    RECORDED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
