"""The default convention on contracts, statutes and French judgments."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import lexspan

HERE = Path(__file__).parent
LINES = (HERE / "sentence_cases.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.replace("\\n", "\n") for line in LINES if not line.startswith("#")]
# The starts of the cases that the bundled weights get wrong. docs/splitting.md lists their kinds.
MISSES = ("7.Governing", "Il Sen.", "Funds must arrive by 2:00")
MISSED = pytest.mark.xfail(strict=True)


def sentences(model, text):
    return [span.text for span in model.split(text)]


@pytest.fixture(scope="module")
def corpus_model():
    """It has not learnt the convention, so only the rules give it."""
    return lexspan.load(HERE / "models/bundled-format-1")


@pytest.mark.parametrize("case", [pytest.param(case, marks=[MISSED] * case.startswith(MISSES)) for case in CASES])
def test_case(case):
    assert sentences(lexspan, case.replace("|", "")) == [sentence.strip() for sentence in case.split("|")]


@pytest.mark.parametrize("pause", [":", ";", "; or", "; and/or", " ; et", "; oder"])
@pytest.mark.parametrize("marker", ["(b)", "b.", "b)", "1.2.2", "2.", "iv.", "II -", "2°", "2°)", "•", "–", "“(B)"])
def test_a_marker_of_any_style_starts_an_item_with_any_model(corpus_model, pause, marker):
    items = [f"The tenant shall keep the garden tidy{pause}", f"{marker} sweep the path in winter."]
    for model in lexspan, corpus_model:
        assert sentences(model, "\n".join(items)) == items


def test_a_paragraph_that_ends_in_a_semicolon_ends_before_a_capital_with_any_model(corpus_model):
    paragraphs = ["Attendu que le bail était résilié ;", "Que le preneur a quitté les lieux ;", "Rejette le pourvoi."]
    assert sentences(corpus_model, "\n\n".join(paragraphs)) == paragraphs


def test_a_sentence_lets_go_of_the_whole_text_once_its_own_is_read():
    text = "The claim fails. Costs follow. " * 2
    before = sys.getrefcount(text)
    span = lexspan.split(text)[1]
    assert pickle.loads(pickle.dumps(span)) == span == lexspan.Span(17, 30, "Costs follow.")
    assert sys.getrefcount(text) == before


@pytest.mark.parametrize(("name", "least"), [("faults/sentences.jsonl", 53), ("sentences/cases.jsonl", 45)])
def test_known_cases(shared, name, least):
    cases = map(json.loads, (shared / "data" / name).read_text(encoding="utf-8").splitlines())
    assert sum(sentences(lexspan, case["text"]) == case["sentences"] for case in cases) >= least


def test_the_gold_can_be_rebuilt_and_is_kept_out_of_training(shared, tmp_path):
    subprocess.run([sys.executable, HERE.parent / "benchmarks/reading_data.py", shared / "data", tmp_path], check=True)

    def read(path):
        return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]

    gold = read(tmp_path / "gold.jsonl")
    learnt = [document for path in tmp_path.glob("*/*.jsonl") for document in read(path)]
    learnt = [document for document in learnt if document.get("convention") != "corpus"]
    assert not {x["id"].split("@")[0] for x in gold} & {x["id"].split("@")[0] for x in learnt}
    for kind in "contract", "law", "judgment":
        assert sum(len(passage["spans"]) for passage in gold if passage["kind"] == kind) >= 600
