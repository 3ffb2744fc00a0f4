"""Plots the tagger's scores on real stories against the amount of data. Usage: python curve.py DATA WORK_FOLDER

Each share is trained into a folder of its own, unless it is there already. The scores are of the trained weights,
before bundle.py scales and rounds them.
"""

import subprocess
import sys
from pathlib import Path

from bundle import DECODING
from matplotlib import pyplot

from lexspan.annotations.corpus import read_annotated
from lexspan.annotations.votes import cases_of
from lexspan.evidence.encoding.encoder import OnnxEncoder
from lexspan.evidence.predictions import predict
from lexspan.evidence.scoring import scores_of, tally
from lexspan.evidence.tagging.model import Decoding, TaggingHighlighter
from lexspan.evidence.tagging.saved import TaggerFolder

HERE = Path(__file__).parent
SHARES = 1 / 64, 1 / 16, 1 / 4, 1


def scores(model: Path, stories: Path) -> dict[str, float]:
    network, decoding = TaggerFolder(model, version=2).shared_network(OnnxEncoder(model)), Decoding(False, **DECODING)
    cases = list(cases_of(read_annotated(stories)))
    found = scores_of(map(tally, cases, predict(TaggingHighlighter(network, decoding), cases)))
    return {"Word F1": found["majority word"]["f1"], "Span F1": found["majority span"]["f1"]}


def plot(points: dict[int, dict[str, float]]) -> None:
    pyplot.rcParams.update({"svg.hashsalt": "lexspan", "svg.fonttype": "none"})
    figure, axes = pyplot.subplots(figsize=(6, 3.2), layout="constrained")
    for name in "Word F1", "Span F1":
        axes.plot(list(points), [point[name] for point in points.values()], "o-", label=name)
        for words, point in points.items():
            axes.annotate(f"{point[name]:.1f}", (words, point[name]), (0, 6), textcoords="offset points", ha="center")
    axes.set(xscale="log", xlabel="Words of training text", ylim=(0, 60))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(HERE.parents[1] / "docs/areas-by-data.svg", metadata={"Date": None})


if __name__ == "__main__":
    data, work, points = Path(sys.argv[1]), Path(sys.argv[2]), {}
    for share in SHARES:
        folder = work / f"{share:g}"
        if not (folder / "model").is_dir():
            subprocess.run([HERE / "train.sh", data, folder, str(share)], check=True)
        words = sum(len(document.text.split()) for document in read_annotated(folder / "all.jsonl"))
        points[words] = scores(folder / "model", data / "evidence/lay_spans.jsonl.gz")
        print(words, points[words])
    plot(points)
