"""Scores outlines against publishers' markup, and times them beside LangChain's recursive splitter.

Usage: python benchmarks/outline.py SHARED_FOLDER [test] [languages] [judgments] [families] [speed] [scaling]

    test      the bundled weights on outline/test, as printed and hard-wrapped
    languages the same on languages/outline/test, which has the 18 other languages
    judgments the citations of paragraphs, on judgments/test and the Word files
    families  as test, with weights that were learnt without each family in turn (some minutes)
    speed     on the retrieval documents
    scaling   the time for each marker, as the markers and the levels grow
"""

import sys
import time
from functools import partial
from pathlib import Path

import lexspan
from lexspan.outline.tree.training import trained
from lexspan.outline.tree.units import inferred_outline, outline_of
from lexspan.outline.tree.weights import bundled_weights

shared = Path(sys.argv[1])
sys.path.insert(0, str(shared / "tools"))
import score_citations  # noqa: E402
from score_evidence import read  # noqa: E402
from score_outline import score, wrapped  # noqa: E402


def predicted(record, layout, weights):
    outline = inferred_outline(
        lexspan.Document(layout(record["text"])), weights.get(record["family"], bundled_weights())
    )
    columns = zip(outline.starts, outline.numbers, outline.headings, outline.parents, strict=True)
    return [
        {"start": start, "number": number, "heading": heading, "parent": parent if parent >= 0 else None}
        for start, number, heading, parent in columns
    ]


def report(weights, folder="outline"):
    """`weights` has those for each family that does not use the bundled ones."""
    records = list(read(str(shared / "data" / folder / "test.jsonl.gz")))
    plain, hard = (score(records, partial(predicted, layout=layout, weights=weights)) for layout in (str, wrapped))
    print("| Family | Unit | Path | Path, wrapped | Heading | Heading, wrapped |\n|---|---|---|---|---|---|")
    for family, row in plain.items():
        figures = row["unit"], row["path"], hard[family]["path"], row["heading"], hard[family]["heading"]
        print(f"| {family} |", " | ".join(f"{figure:.1f}" for figure in figures), "|")


def test():
    report({})


def languages():
    report({}, "languages/outline")


def judgments():
    folder = shared / "data/judgments"

    def cited(record):
        document = (
            lexspan.read(folder / "docx" / record["file"]) if "file" in record else lexspan.Document(record["text"])
        )
        spans = [
            {"start": unit.start, "end": unit.end, "citation": unit.citation} for unit in lexspan.outline(document)
        ]
        return {"text": document.text, "spans": spans}

    for name in "test.jsonl.gz", "docx/expected.jsonl":
        for family, row in score_citations.score(read(str(folder / name)), cited).items():
            print(name, family, ", ".join(f"{key} {figure:.1f}" for key, figure in row.items()))


def families():
    records = list(read(str(shared / "data/outline/train.jsonl.gz")))
    names = {record["family"] for record in records}
    report({name: trained([record for record in records if record["family"] != name]) for name in names})


def seconds(function, texts):
    start = time.process_time()
    for text in texts:
        function(text)
    return time.process_time() - start


def speed():
    from langchain_text_splitters import RecursiveCharacterTextSplitter

    texts = [record["text"] for record in read(str(shared / "data/retrieval/questions.jsonl.gz"))]
    peer = RecursiveCharacterTextSplitter(chunk_size=1000, chunk_overlap=0).split_text
    runs = [(seconds(lambda x: outline_of(lexspan.Document(x)), texts), seconds(peer, texts)) for _ in range(7)]
    own, other = map(min, zip(*runs, strict=True))
    print(f"outline {own:.3f} s ({runs[0][0]:.3f} s at first), LangChain {other:.3f} s: {own / other:.0%}")


def articles(markers):
    article = "Article {}\nScope\n1. It applies to:\n(a) a lease;\n(b) a sale.\n2. It ends.\n"
    return lexspan.Document("".join(article.format(number % 9999 + 1) for number in range(markers // 5)))


def nested(levels):
    line = "A heading\n\n"
    starts = range(0, levels * len(line), len(line))
    blocks = [lexspan.Block(start, start + 9, "heading", level) for level, start in enumerate(starts, 1)]
    return lexspan.Document(line * levels, blocks)


def alternating(levels):
    return lexspan.Document("(a) If it is so:\n(1) If it is not:\n" * (levels // 2))


def scaling():
    for make, sizes in (articles, (10_000, 100_000)), (nested, (1000, 10_000)), (alternating, (1000, 10_000)):
        for size in sizes:
            document, depths = make(size), {None: 0}
            best = min(seconds(lexspan.outline, [make(size)]) for _ in range(3))
            for unit in lexspan.outline(document):
                depths[unit.start] = depths[unit.parent and unit.parent.start] + 1
            print(f"{make.__name__} {size}: {len(depths) - 1} units, {max(depths.values())} deep,", end=" ")
            print(f"{1e6 * best / size:.0f} µs each")


for name in sys.argv[2:] or ["test", "speed", "scaling"]:
    {run.__name__: run for run in (test, languages, judgments, families, speed, scaling)}[name]()
