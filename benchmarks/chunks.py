"""Scores and times chunks of 1,000 characters beside LangChain's recursive splitter and semchunk.

usage: python benchmarks/chunks.py SHARED [--development]

The development questions ask for each label of 60 contracts in cuad_whole/train, by its description.
"""

import argparse
import json
import runpy
import time
from pathlib import Path

import semchunk
from langchain_text_splitters import RecursiveCharacterTextSplitter

import lexspan

SIZE, RUNS = 1000, 9
recursive = RecursiveCharacterTextSplitter(chunk_size=SIZE, chunk_overlap=0)


def found_in(text, pieces):
    spans, end = [], 0
    for piece in pieces:
        start = text.index(piece, end)
        end = start + len(piece)
        spans.append({"start": start, "end": end})
    return spans


def with_context(text, chunks):
    return [{"start": chunk.start, "end": chunk.end, "context": chunk.context} for chunk in chunks]


def bare(text, chunks):
    return [{"start": chunk.start, "end": chunk.end} for chunk in chunks]


def chunked(text, **options):
    """A chunk's text is sliced when it is read, so it is read here, where it is timed."""
    return [chunk for chunk in lexspan.chunk(text, SIZE, **options) if chunk.text]


CHUNKERS = {
    "lexspan": (chunked, with_context),
    "lexspan, context counted": (lambda text: chunked(text, count_context=True), with_context),
    "lexspan, context left out": (chunked, bare),
    "LangChain": (recursive.split_text, found_in),
    "semchunk": (lambda text: semchunk.chunk(text, SIZE, len, memoize=False), found_in),
}


def development(shared, read):
    descriptions = json.loads((shared / "data/evidence/contract_label_descriptions.json").read_text())["cuad"]
    for contract in read(shared / "data/evidence/cuad_whole/train.jsonl.gz")[::6][:60]:
        questions = [
            {"question": f"{each['label']}: {descriptions[each['label']]}", "spans": each["spans"]}
            for each in contract["annotations"]
            if each["spans"]
        ]
        yield {"id": contract["id"], "corpus": "cuad", "text": contract["text"], "questions": questions}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("shared", type=Path)
    parser.add_argument("--development", action="store_true")
    arguments = parser.parse_args()
    scorer = runpy.run_path(str(arguments.shared / "tools/score_chunks.py"))
    if arguments.development:
        documents = list(development(arguments.shared, scorer["read"]))
    else:
        documents = scorer["read"](arguments.shared / "data/retrieval/questions.jsonl.gz")
    texts = [document["text"] for document in documents]
    seconds, results = {name: [] for name in CHUNKERS}, {}
    for _ in range(RUNS):
        for name, (chunk, _) in CHUNKERS.items():
            started = time.process_time()
            results[name] = list(map(chunk, texts))
            seconds[name].append(time.process_time() - started)
    print("| Chunker | Recall | Purity | Whole | M characters a second |\n|---|--:|--:|--:|--:|")
    for name, (_, spans_of) in CHUNKERS.items():
        spans = dict(zip(texts, map(spans_of, texts, results[name]), strict=True))
        scores = scorer["score"](documents, lambda document, spans=spans: spans[document["text"]])["all"]
        figures = [*scores.values(), sum(map(len, texts)) / min(seconds[name]) / 1e6]
        print(f"| {name} | " + " | ".join(f"{figure:.1f}" for figure in figures) + " |")


if __name__ == "__main__":
    main()
