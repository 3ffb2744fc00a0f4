"""lexspan evaluate evidence, and the annotated formats that it reads."""

import gzip
import json
import re
import subprocess
import sys
from random import Random

import pytest

# The worked example of Kurniawan et al. (2024), section 4.1.2.
FIRST = "[I was fired from work] because of [my complaint against my boss] months ago"
SECOND = "I was [fired from work] because of my [complaint against my boss months ago]"
VOTED = "I was [fired from work] because of my [complaint against my boss] months ago"


def spans(bracketed):
    found = re.finditer(r"\[.*?\]", bracketed)
    return [{"start": span.start() - 2 * n, "end": span.end() - 2 * n - 2} for n, span in enumerate(found)]


def annotated(*versions, label="work", **fields):
    annotations = [{"annotator": f"a{n}", "label": label, "spans": spans(one)} for n, one in enumerate(versions)]
    return {"id": "d", "text": re.sub(r"[][]", "", versions[0]), "annotations": annotations, **fields}


@pytest.fixture
def evaluate(in_process, write_jsonl):
    def run(gold, predicted=None, *options):
        if predicted is not None:
            line = {"id": "d", "label": "work", "spans": spans(predicted)}
            options = ["--predictions", write_jsonl("predicted.jsonl", [line]), *options]
        path = write_jsonl("gold.jsonl", gold) if isinstance(gold, list) else gold
        scores = json.loads(in_process("evaluate", "evidence", path, "--format", "json", *options))["overall"]
        return {setup: [round(figure) for figure in figures.values()] for setup, figures in scores.items()}

    return run


def test_the_papers_majority_leaves_out_words_with_exactly_half(evaluate):
    scores = evaluate([annotated(FIRST, SECOND)], VOTED)
    assert scores["majority span"] == scores["majority word"] == [100, 100, 100]


def test_the_papers_best_matched_annotator_is_the_second(evaluate):
    scores = evaluate([annotated(FIRST, SECOND)], "I was [fired from work]")
    assert scores["best-matched span"] == [100, 50, 67]
    assert scores["best-matched word"] == [100, 33, 50]


def test_a_majority_span_is_the_whole_run_whatever_its_votes(evaluate):
    assert evaluate([annotated("[a b] c d", "[a b c] d", "a [b c d]")], "[a b c] d")["majority span"][2] == 100


def test_voters_are_those_who_marked_a_span(evaluate):
    gold = annotated("[a b] c", "a b c", annotators=["a0", "a1", "a2"])
    assert evaluate([gold], "[a b] c")["majority span"][2] == 100


def test_an_annotators_repeated_entries_are_one_vote(evaluate):
    gold = annotated("[a b] c", "a [b c]")
    gold["annotations"].append(gold["annotations"][0])
    assert evaluate([gold], "a [b] c")["majority span"][2] == 100


def test_a_span_that_cuts_a_word_takes_it_whole(evaluate):
    assert evaluate([annotated("the land[lord’s a]gent came")], "the[ landlord’s agent ]")["majority span"][2] == 100


def test_the_annotators_own_scores(evaluate):
    gold = [annotated(FIRST, SECOND)]
    assert evaluate(gold, None, "--baseline", "expert") == {
        "majority span": [50, 50, 50],
        "majority word": [78, 100, 88],
    }
    assert evaluate(gold, None, "--baseline", "leave-one-out") == {
        "majority span": [0, 0, 0],
        "majority word": [74, 74, 74],
    }


def test_random_marks_two_words_in_three(evaluate):
    precision, recall, _ = evaluate([annotated(f"[{'a ' * 3000}]{'b ' * 9000}")], None, "--baseline", "random")[
        "majority word"
    ]
    assert (precision, recall) == pytest.approx((25, 67), abs=2)


def test_scores_by_label(in_process, write_jsonl):
    gold = write_jsonl("gold.jsonl", [annotated(VOTED), annotated("[a] b", label="\x1b[2Jtax", id="e")])
    found = write_jsonl("found.jsonl", [{"id": "d", "label": "work", "spans": spans(VOTED)}])
    lines = [line.split() for line in in_process("evaluate", "evidence", gold, "--predictions", found).splitlines()]
    assert lines[1:3] == [[r"\x1b[2Jtax", "1", *["0.00"] * 4], ["work", "1", *["100.00"] * 4]]
    assert lines[5] == ["majority", "span", "100.00", "66.67", "80.00"]


def test_the_figures_are_the_shared_scorers(shared, in_process, write_jsonl):
    gold, chance, lines = shared / "data/evidence/opp115/test.jsonl.gz", Random(0), {}
    for document in map(json.loads, gzip.decompress(gold.read_bytes()).splitlines()):
        for mark in document["annotations"]:
            moved = [span | {"start": max(span["start"] - chance.choice([0, 0, 9]), 0)} for span in mark["spans"]]
            found = [{"start": span["start"], "end": span["end"]} for span in moved if chance.random() < 0.8]
            lines[document["id"], mark["label"]] = {"id": document["id"], "label": mark["label"], "spans": found}
    predicted = write_jsonl("predicted.jsonl", lines.values())
    theirs = subprocess.check_output([sys.executable, shared / "tools/score_evidence.py", gold, predicted], text=True)
    ours = in_process("evaluate", "evidence", gold, "--predictions", predicted).splitlines()[-4:]
    assert sorted(map(str.split, ours)) == sorted(map(str.split, theirs.splitlines()))


def test_conll_keeps_touching_spans_apart_and_reads_back(evaluate, tmp_path):
    evaluate([annotated("[a b] c")], "[a] [b] c", "--conll", "out.conll")
    rows = ["a B-SPAN B-SPAN", "b I-SPAN B-SPAN", "c O O", "<sep> O O", "work O O"]
    assert (tmp_path / "out.conll").read_text() == "\n".join(rows) + "\n\n"
    assert evaluate("out.conll", None, "--baseline", "leave-one-out") == {
        "majority span": [33, 50, 40],
        "majority word": [100, 100, 100],
    }


@pytest.mark.parametrize(
    "content",
    [
        b"a B\nb I\nc O\nd B\n<sep> O\nwork O\n",
        b"-DOCSTART- -X- O\n\na DT B-work\nb NN E-work\nc NN O\nd NN S-work",
        "a\tI-work\r\nb\tI-work\r\nc\tO\r\nd\tI-work\r\n\r\n\r\n".encode("utf-16"),
    ],
)
def test_conll_schemes_and_layouts(in_process, write_jsonl, tmp_path, content):
    (tmp_path / "gold.conll").write_bytes(content)
    line = {"id": f"gold.conll:{3 if b'DOC' in content else 1}", "label": "work", "spans": spans("[a b] c [d]")}
    shown = in_process("evaluate", "evidence", "gold.conll", "--predictions", write_jsonl("found.jsonl", [line]))
    assert shown.splitlines()[1].split() == ["work", "1", *["100.00"] * 4]


def entry(**fields):
    return json.dumps({"text": "a b", "annotations": [{"annotator": "a", "label": "x", "spans": []} | fields]})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("g.jsonl", "\n" + entry(spans=[{"start": 2, "end": 9}]), r"g.jsonl:2: annotation 1: .*outside"),
        ("g.jsonl", entry(label=None), r"g.jsonl:1: annotation 1: needs a name under 'label'"),
        ("g.jsonl", entry(annotator=""), r"needs a name under 'annotator'"),
        ("g.jsonl", '{"text": "a", "spans": []}', r"g.jsonl:1: needs a list under 'annotations'"),
        ("g.jsonl", '{"text": "a", "annotations": [3]}', r"annotation 1: must be an object"),
        ("g.jsonl", entry(), r"nobody has marked a span"),
        ("g.conll", "a B-x\nb\n", r"g.conll:2: expected a word and then tags"),
        ("g.conll", "a O\n\nb B\n", r"g.conll:3: no label"),
    ],
)
def test_bad_gold(in_process, tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    assert re.search(message, in_process("evaluate", "evidence", name, "--baseline", "expert", fails=True))


@pytest.mark.parametrize(
    ("fields", "options", "message"),
    [
        ({"id": "other"}, [], "no line has the id and label"),
        ({"text": "another"}, [], "found.jsonl:1: its text is not that of"),
        ({"spans": [{"start": 0, "end": 99}]}, [], "found.jsonl:1: "),
        ({}, ["--threshold", 0.5], "is for a model"),
        ({}, ["--conll", "gold.jsonl"], "would replace an input"),
    ],
)
def test_bad_predictions(in_process, write_jsonl, fields, options, message):
    gold = write_jsonl("gold.jsonl", [annotated("[a] b")])
    found = write_jsonl("found.jsonl", [{"id": "d", "label": "work", "spans": []} | fields])
    assert message in in_process("evaluate", "evidence", gold, "--predictions", found, *options, fails=True)
