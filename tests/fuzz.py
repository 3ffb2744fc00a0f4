"""Feeds random texts to whole and damaged models. scripts/fuzz runs it under the sanitizers."""

import json
import sys
import time
import zlib
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import lexspan
from lexspan.sentences.fast import kernel
from lexspan.sentences.fast.model import BLOCKS, BUNDLED, FILES, find_cuts

PIECES = [*".?!:;,()[]\"'-» \t\n\r\f\0\xadé\u0301\u200b\ud800😞aA1²", "\r\n", "ab.Cd", "Art. ", "word ", "x" * 17]
PIECES += ["   ", " •", ".—", ".--", "@", "//", "; and", "\n(a) ", "ab.CD", "ÿ", "\u8000", "λέξη", "·", " ,,"]
random = Random(0)


def random_text():
    pieces = random.sample(PIECES, random.randint(1, 12)) + [chr(random.randrange(0x110000))] * random.randint(0, 1)
    return "".join(random.choices(pieces, k=random.choice([0, 1, 2, 3, 8, 30, 300, 3000])))


def damaged(data):
    start = random.randrange(len(data))
    noise = random.choice([random.randbytes, lambda size: b"\x7f" * size, lambda size: b"\x80" * size])
    size = min(random.choice([1, 100, len(data)]), len(data) - start)
    return data[:start] if random.random() < 0.1 else data[:start] + noise(size) + data[start + size :]


def write_damaged_model(folder, weights):
    """The checksum is mended, so that the damage reaches the kernel."""
    data = damaged(zlib.compress(weights, 1)) if random.random() < 0.2 else zlib.compress(damaged(weights), 1)
    files = dict.fromkeys(FILES.values(), f"crc32:{zlib.crc32(data):08x}")
    manifest = json.dumps(
        {"format_version": 3, "kind": "fast", "features": dict.fromkeys(FILES, BLOCKS), "files": files}
    )
    for name in files:
        (folder / name).write_bytes(data)
    (folder / "manifest.json").write_bytes(damaged(manifest.encode()) if random.random() < 0.1 else manifest.encode())


def main(folder, seconds):
    weights = zlib.decompress((BUNDLED / FILES["reading"]).read_bytes())
    counts, deadline = Counter(), time.monotonic() + seconds
    while time.monotonic() < deadline:
        write_damaged_model(folder, weights)
        try:
            model = lexspan.load(folder)
        except lexspan.LexspanError:
            counts["damaged models refused"] += 1
            continue
        counts["damaged models run"] += 1
        for _ in range(300):
            text = random_text()
            for splitter in (lexspan, model):
                spans = splitter.split(text, convention=random.choice(["reading", "corpus"]))
                assert "".join("".join(span.text for span in spans).split()) == "".join(text.split())
            kernel.list_words(text)
            for reading in False, True:
                kernel.describe_gaps(weights, text, reading, [1, 5], False)
                assert kernel.find_cuts(weights, text, reading) == find_cuts(weights, text, reading)
            counts["texts"] += 1
    print(dict(counts), "with AVX2" if kernel.RUNS_AVX2 else "without AVX2")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch), float(sys.argv[1]))
