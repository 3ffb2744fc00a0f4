"""Prints lexspan's accuracy and speed beside other splitters', all measured in this one run.

Usage: python benchmarks/compare.py GOLD.jsonl [--cells]
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import nupunkt
import sakurs
import sentencex

import lexspan
from lexspan.sentences.corpus import Labelled, read_labelled
from lexspan.sentences.fast import kernel, model
from lexspan.sentences.scoring import score

ROUNDS = 15
SHORT = 200

# Loaded once: sakurs.split would build its rules again for each text. Of our languages it has only English.
sakurs_splitter = sakurs.load("en", threads=1)


def portable_split(text: str, lang: str) -> list[lexspan.Span]:
    """With the kernel that runs on Arm and Windows."""
    chosen, model.find_cuts = model.find_cuts, kernel.find_cuts
    sentences = lexspan.split(text)
    model.find_cuts = chosen
    return sentences


# Each takes a text and its language, by the fastest call that its library has.
SPLITTERS: dict[str, Callable] = {
    "lexspan, corpus": lambda text, lang: lexspan.split(text, convention="corpus"),
    "lexspan, reading": lambda text, lang: lexspan.split(text),
    "lexspan, reading, with each .text": lambda text, lang: [span.text for span in lexspan.split(text)],
    "lexspan, reading, portable kernel": portable_split,
    "sakurs": lambda text, lang: sakurs_splitter.split(text),
    "sentencex": lambda text, lang: sentencex.segment(lang, text),
    "nupunkt, sent_tokenize": lambda text, lang: nupunkt.sent_tokenize(text),
    "nupunkt, default": lambda text, lang: nupunkt.sentences(text),
    "nupunkt, line_breaks": lambda text, lang: nupunkt.sentences(text, line_breaks=True),
}


def locate(sentences: list, text: str) -> list[tuple[int, int]]:
    """The offsets of sentences that come as strings. This is not timed."""
    offsets, position = [], 0
    for sentence in sentences:
        sentence = getattr(sentence, "text", sentence).strip()
        if sentence and (start := text.find(sentence, position)) >= 0:
            position = start + len(sentence)
            offsets.append((start, position))
    return offsets


def speeds(texts: list[tuple[str, str]]) -> dict[str, float]:
    """Millions of characters a CPU second in each splitter's best round. They take turns, to share any noise."""
    best = dict.fromkeys(SPLITTERS, float("inf"))
    for _ in range(ROUNDS):
        for name, split in SPLITTERS.items():
            start = time.process_time()
            for text, lang in texts:
                split(text, lang)
            best[name] = min(best[name], time.process_time() - start)
    return {name: sum(len(text) for text, _ in texts) / seconds / 1e6 for name, seconds in best.items()}


def by_cell(gold: list[Labelled]) -> None:
    cells = sorted({document.cell for document in gold})
    print(f"| Splitter | {' | '.join(cells)} | Macro F1 | Exact F1 |\n|---|{'--:|' * (len(cells) + 2)}")
    for name, split in SPLITTERS.items():
        scores = score(gold, [locate(split(d.text, d.lang or "en"), d.text) for d in gold])
        figures = [*(row["f1"] for row in scores.values()), scores["macro"]["exact_f1"]]
        print(f"| {name} | {' | '.join(f'{figure:.2f}' for figure in figures)} |")


def with_speeds(gold: list[Labelled]) -> None:
    texts = [(document.text, document.lang or "en") for document in gold]
    pieces = [(text[i : i + SHORT], lang) for text, lang in texts for i in range(0, len(text) - SHORT, SHORT)]
    whole, short = speeds(texts), speeds(pieces)
    print(f"| Splitter | Macro F1 | Exact F1 | Documents, M chars/s | {SHORT} characters, M chars/s |")
    print("|---|--:|--:|--:|--:|")
    for name, split in SPLITTERS.items():
        macro = score(gold, [locate(split(text, lang), text) for text, lang in texts])["macro"]
        print(f"| {name} | {macro['f1']:.2f} | {macro['exact_f1']:.2f} | {whole[name]:.0f} | {short[name]:.0f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path)
    parser.add_argument("--cells", action="store_true", help="each language and kind's F1, in place of speeds")
    arguments = parser.parse_args()
    report = by_cell if arguments.cells else with_speeds
    report(read_labelled(arguments.gold))
