"""Times the evidence paper's tagger in Flair. against_flair.py runs it, in Flair's own virtual environment."""

import json
import logging
import sys
import time
from pathlib import Path

from flair.data import Corpus, Sentence
from flair.embeddings import TransformerWordEmbeddings
from flair.models import SequenceTagger
from flair.trainers import ModelTrainer


def sentences(cases: list[dict]) -> list[Sentence]:
    joined = [Sentence([*case["words"], "<sep>", *case["label"].split()]) for case in cases]
    for sentence, case in zip(joined, cases, strict=True):
        for start, stop in case["spans"]:
            sentence[start:stop].add_label("span", "SPAN")
    return joined


def main(folder: Path) -> None:
    logging.getLogger("flair").setLevel(logging.ERROR)
    job = json.loads((folder / "job.json").read_text())
    corpus, test = Corpus(sentences(job["train"]), sample_missing_splits=False), sentences(job["test"])
    embeddings = TransformerWordEmbeddings(job["encoder"], fine_tune=True)
    tagger = SequenceTagger(embeddings, corpus.make_label_dictionary("span", add_unk=False), "span")
    start = time.perf_counter()
    ModelTrainer(tagger, corpus).fine_tune(
        folder, mini_batch_size=job["batch_size"], max_epochs=1, save_final_model=False, create_file_logs=False
    )
    trained = time.perf_counter()
    tagger.eval().predict(test)
    (folder / "seconds.json").write_text(json.dumps([trained - start, time.perf_counter() - trained]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
