"""Writes the data of the reading convention as labelled JSON Lines, from the corpora and the offsets in data/.

Usage: python benchmarks/reading_data.py CORPORA OUT

OUT/gold.jsonl and OUT/development.jsonl are for scoring only. OUT/train/ is for training, and OUT/unlabelled/ is the
corpus's unlabelled text with the gold's documents kept from the reading convention's weights.
"""

import argparse
import gzip
import json
import re
from collections.abc import Callable
from functools import cache
from itertools import accumulate
from pathlib import Path

from statute_ends import StatuteEnds

import lexspan
from lexspan.sentences.assembly import assemble
from lexspan.sentences.items import opens_item

DATA = Path(__file__).with_name("data")
# It finds the ends inside an outline's paragraphs. It is a released model, so that a rebuild gives the same data.
TEACHER = Path(__file__).parents[1] / "tests/models/bundled-format-1"
LINE = re.compile(r"\S.*\S|\S")
STOP = re.compile(r"""[.?!]["”’»)\]]*\Z""")
# The lexicon takes only words of several documents, and some languages have just two long laws.
PIECE = re.compile(r"(?s).{1,10000}\S*")
RUN_IN_DASH = re.compile(r"\.—(?=\S)")


@cache
def documents_in(path: Path) -> dict[str, dict]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return {document["id"]: document for document in map(json.loads, lines)}


def labelled(name: str, text: str, starts: list[int], lang: str, kind: str) -> dict:
    spans = [{"start": span.start, "end": span.end} for span in assemble(text, starts, False)]
    return {"id": name, "lang": lang, "kind": kind, "convention": "reading", "text": text, "spans": spans}


def passages(offsets: Path, corpora: Path) -> list[dict]:
    """A passage starts at `start` in its document. `lengths` run from each sentence's start to the next one's."""
    found = []
    for passage in map(json.loads, offsets.read_text(encoding="utf-8").splitlines()):
        start, ends = passage["start"], list(accumulate(passage["lengths"]))
        text = documents_in(corpora / passage["file"])[passage["id"]]["text"][start : start + ends[-1]]
        found.append(labelled(f"{passage['id']}@{start}", text, ends, passage["lang"], passage["kind"]))
    return found


def teacher_ends(paragraph: str) -> list[int]:
    return [sentence.end for sentence in teacher().split(paragraph)[:-1] if STOP.search(sentence.text)]


@cache
def teacher():
    return lexspan.load(TEACHER)


def from_outline(document: dict, kind: str, ends_in: Callable[[str], list[int]]) -> dict:
    """Each line is a paragraph. A unit starts a sentence, its number stays with its text, and its heading is one."""
    text, units = document["text"], document["units"]
    cuts = {match.end() for match in RUN_IN_DASH.finditer(text)}
    for line in LINE.finditer(text):
        if not (line[0].startswith("(") and line[0].endswith(".)")):  # a source note is one sentence
            ends = [line.start() + end for end in ends_in(line[0])]
            cuts |= {end for end in ends if not text[end : end + 4].lstrip()[:1].islower()}
        goes_on = line[0][0].islower() or text[: line.start()].endswith(",\n")
        if not goes_on or opens_item(text, line.start()):
            cuts.add(line.start())
    for unit in units:
        start, heading = unit["start"], unit["heading"]
        end = start + len(unit["number"] or "")
        if heading and (at := text.find(heading, end, end + len(heading) + 5)) >= 0:
            end = at + len(heading)
        cuts -= set(range(start + 1, end + 1)) - {cut for cut in range(start, end + 1) if text[cut - 1] == "\n"}
        if heading and text.startswith(". ", end):
            cuts.add(end + 1)
        if text[max(start - 2, 0) : start].endswith(("\n", ". ")):
            cuts.add(start)
    starts = [span.start for span in assemble(text, sorted(cuts), True)]
    return labelled(document["id"], text, starts, document["lang"], kind)


def write_other_languages(corpora: Path, out: Path) -> None:
    """Their statutes are labelled by rule, so they get a kind of their own, which weighs less in training."""
    outlines = documents_in(corpora / "outline/train.jsonl.gz").values()
    statutes, pieces = [], []
    for path in sorted((corpora / "unlabelled").iterdir()):
        lang, laws = path.name.partition(".")[0], documents_in(path).values()
        ends_in = StatuteEnds(lang, (law["text"] for law in laws))
        statutes += [from_outline(outline, "statute", ends_in) for outline in outlines if outline["lang"] == lang]
        pieces += [
            law | {"id": f"{law['id']}@{p.start()}", "text": p[0]} for law in laws for p in PIECE.finditer(law["text"])
        ]
    write(out / "train/statutes.jsonl", statutes)
    write(out / "unlabelled/statutes.jsonl", pieces)


def write(path: Path, documents: list[dict]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(document) + "\n" for document in documents), encoding="utf-8")


def main(corpora: Path, out: Path) -> None:
    gold = passages(DATA / "reading-gold.jsonl", corpora)
    write(out / "gold.jsonl", gold)
    write(out / "development.jsonl", passages(DATA / "reading-development.jsonl", corpora))
    write(out / "train/contracts.jsonl", passages(DATA / "reading-train.jsonl", corpora))
    outlines = [
        from_outline(document, "contract" if document["family"] == "contract" else "law", teacher_ends)
        for document in documents_in(corpora / "outline/train.jsonl.gz").values()
    ]
    write(out / "train/outlines.jsonl", outlines)
    write_other_languages(corpora / "languages", out)
    held_out = {passage["id"].rpartition("@")[0] for passage in gold}
    for path in (corpora / "sentences/unlabelled").iterdir():
        documents = [d | {"convention": "corpus"} if d["id"] in held_out else d for d in documents_in(path).values()]
        write(out / "unlabelled" / path.stem, documents)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder with sentences/, evidence/, outline/ and languages/")
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    main(arguments.corpora, arguments.out)
