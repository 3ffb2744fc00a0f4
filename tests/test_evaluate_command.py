import json
import subprocess
import sys

import pytest

TEXT = "He paid. She left. It ended."


def record(*offsets, **fields):
    return {"text": TEXT, "spans": [{"start": start, "end": end} for start, end in offsets], **fields}


GOLD = record((0, 8), (9, 18), (19, 28), id="a", lang="en", kind="law")


@pytest.fixture
def evaluate(lexspan_command):
    return lambda *arguments: json.loads(lexspan_command("evaluate", "sentences", *arguments, "--format", "json"))


def test_worked_example(evaluate, write_jsonl):
    gold = write_jsonl("gold.jsonl", [GOLD, GOLD | {"id": "b", "lang": "DE"}])
    merged = record((0, 18), (19, 28), id="a")
    scores = evaluate(gold, "--predictions", write_jsonl("found.jsonl", [{"id": "b", "spans": GOLD["spans"]}, merged]))
    assert scores["en-law"] == pytest.approx({"precision": 100, "recall": 400 / 6, "f1": 80, "exact_f1": 40})
    assert scores["de-law"]["f1"] == 100
    assert scores["macro"]["f1"] == 90


def test_white_space_at_an_edge_is_no_error_and_order_stands_in_for_ids(evaluate, write_jsonl):
    found = write_jsonl("found.jsonl", [record((0, 9), (9.0, 19.0), (18, 28))])
    assert evaluate(write_jsonl("gold.jsonl", [GOLD]), "--predictions", found)["macro"]["exact_f1"] == 100


def test_table_for_the_bundled_model(lexspan_command, write_jsonl):
    rows = lexspan_command("evaluate", "sentences", write_jsonl("gold.jsonl", [GOLD])).splitlines()
    assert rows[1].split() == ["en-law", *["100.00"] * 4]


@pytest.mark.parametrize(
    ("gold", "predictions", "message"),
    [
        ([GOLD, record((0, 99))], [], "gold.jsonl:2: span 1 (0 to 99) is outside its text"),
        ([record((5, 2))], [], "gold.jsonl:1: span 1 (5 to 2) ends before it starts"),
        ([record(("0", 2))], [], "gold.jsonl:1: span 1 needs whole numbers"),
        ([{"text": TEXT}], [], "gold.jsonl:1: needs a list under 'spans'"),
        ([], [], "gold.jsonl: holds no labelled sentences"),
        ([GOLD], [GOLD | {"id": "b"}], "no prediction for the gold document 'a'"),
        ([GOLD], [GOLD, GOLD], "found.jsonl:2: the id 'a' is used twice"),
        ([GOLD], [GOLD | {"text": TEXT + "!"}], "found.jsonl:1: its text is not that of the gold"),
        ([GOLD], [], "0 predictions without ids for 1 gold"),
    ],
)
def test_bad_input(lexspan_command, write_jsonl, gold, predictions, message):
    files = [write_jsonl("gold.jsonl", gold), "--predictions", write_jsonl("found.jsonl", predictions)]
    assert message in lexspan_command("evaluate", "sentences", *files, fails=True)


def test_the_bundled_model_is_scored_as_by_the_independent_scorer(shared, evaluate, lexspan_command, tmp_path):
    gold = shared / "data/sentences/test.jsonl.gz"
    lexspan_command("split", gold, "--convention", "corpus", "-o", "found.jsonl")
    scorer = [sys.executable, shared / "tools/score_sentences.py", gold, tmp_path / "found.jsonl"]
    theirs = dict(line.split() for line in subprocess.check_output(scorer, text=True).splitlines())
    ours = {cell: figures["f1"] for cell, figures in evaluate(gold).items()}
    assert {cell: f"{f1:.2f}" for cell, f1 in ours.items()} == theirs
    assert ours["macro"] >= 97  # far below its score, so that no build is chosen by the test data


def test_upstream_multilegalsbd_file(shared, evaluate):
    assert evaluate(shared / "data/exports/multilegalsbd")["macro"]["f1"] > 95
