"""The fast preset, on made-up leases."""

import json
import pickle
import random
import shutil
import zlib
from statistics import fmean

import msgspec
import pytest

import lexspan
from lexspan.cli.main import main

FILLERS = ["The flat has two rooms.", "The keys are with the agent.", "Post goes to the office.", "The lift is old."]
CLAUSES = {"rent": "The rent is due each month.", "pets": "No dog may be kept here.", "noise": "Music stops at ten."}
CHOOSERS = {"rent": "abcd", "pets": "abcd", "noise": "a"}


def leases(count):
    chance = random.Random(0)
    for number in range(count):
        labels = chance.sample(sorted(CLAUSES), 2)
        text = " ".join(chance.sample([*FILLERS, *(CLAUSES[label] for label in labels)], 6)) + f" Lease {number}."
        spans = {
            x: [{"start": text.index(CLAUSES[x]), "end": text.index(CLAUSES[x]) + len(CLAUSES[x])}] for x in labels
        }
        annotations = [{"annotator": name, "label": x, "spans": spans[x]} for x in labels for name in CHOOSERS[x]]
        yield {"id": number, "text": text, "annotators": list("abcd"), "annotations": annotations}


UNSEEN = [lease["text"] for lease in leases(120) if lease["id"] >= 60 and CLAUSES["pets"] not in lease["text"]]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fast")
    (folder / "data.jsonl").write_text("".join(json.dumps(lease) + "\n" for lease in leases(60)))
    assert main(["train", "evidence", str(folder / "data.jsonl"), "--preset", "fast", "-o", str(folder / "model")]) == 0
    return folder


def test_scores_are_the_share_of_annotators(folder):
    model = pickle.loads(pickle.dumps(lexspan.load(folder / "model")))
    found = [{each.label: each for each in model.suggest(text, top=3)} for text in UNSEEN]
    for label, share in {"rent": 1, "noise": 0.25, "pets": 0}.items():
        assert fmean(own[label].score for own in found) == pytest.approx(share, abs=0.1)
        assert fmean(own[label].highlights[0].score for own in found) == pytest.approx(share, abs=0.1)
    assert [each.label for each in model.suggest(UNSEEN[0])] == ["rent"]


def test_a_label_that_is_named_is_taken_as_given(folder):
    model, lease = lexspan.load(folder / "model"), UNSEEN[0]
    assert [x.text for x in model.highlight(lease, "noise")] == [CLAUSES["noise"]]
    assert model.highlight(lease, "noise", threshold=0.5) == []
    with pytest.raises(lexspan.LexspanError, match="cannot judge the label 'unknown'"):
        model.highlight(lease, "unknown")


def test_a_word_counts_for_the_others_of_its_group(in_process, write_jsonl, tmp_path):
    def records():
        for number in range(40):
            clause = f"Tenants {['assign', 'delegate', 'subcontract'][number % 3]} it."
            text = f"{clause} Tenants paint it." if number % 2 else f"Tenants clean it. {clause}"
            span = {"start": text.index(clause), "end": text.index(clause) + len(clause)}
            annotations = [{"annotator": "a", "label": "passing on", "spans": [span]}]
            yield {"id": number, "text": f"{text} Lease {number}.", "annotations": annotations}

    in_process("train", "evidence", write_jsonl("data.jsonl", list(records())), "--preset", "fast", "-o", "model")
    marks = lexspan.load(tmp_path / "model").highlight(
        "Tenants wash it. Tenants novate it. Tenants heat it.", "passing on"
    )
    assert max(marks, key=lambda mark: mark.score).text == "Tenants novate it."


def test_a_seed_gives_the_same_model(folder, in_process, tmp_path):
    in_process("train", "evidence", folder / "data.jsonl", "--preset", "fast", "-o", "again")
    assert (tmp_path / "again/weights.zlib").read_bytes() == (folder / "model/weights.zlib").read_bytes()


def test_one_text_is_enough_to_train_on(in_process, write_jsonl, tmp_path):
    (lease,) = leases(1)
    in_process("train", "evidence", write_jsonl("one.jsonl", [lease]), "--preset", "fast", "-o", "model")
    assert len(lexspan.load(tmp_path / "model").labels) == 2


def test_whole_documents_are_scored_with_no_label_given(folder, in_process):
    output = in_process(
        "evaluate", "evidence", folder / "data.jsonl", "--model", folder / "model", "--whole", "--format", "json"
    )
    assert {level: own["f1"] for level, own in json.loads(output)["overall"].items()} == {
        "word": 100,
        "clause": 100,
        "presence": 100,
    }


def test_an_experiment(folder, in_process, tmp_path):
    config = f"""job = "evidence"
        data = "{folder / "data.jsonl"}"
        folds = 2
        tables = [{{title = "Fast", systems = ["fast"]}}]"""
    (tmp_path / "grid.toml").write_text(config)
    in_process("experiment", "grid.toml", "-o", "results")
    runs = [json.loads(path.read_text()) for path in (tmp_path / "results/runs").glob("*.json")]
    assert [run["development"]["scores"]["majority word"]["f1"] > 90 for run in runs] == [True, True]


def test_the_settings_of_other_presets_are_refused(folder, in_process):
    train = "train", "evidence", folder / "data.jsonl", "-o", "model"
    assert "no setting encoder" in in_process(*train, "--preset", "fast", "--encoder", "bert", fails=True)
    assert "only the fast preset" in in_process(*train, "--unlike", folder / "data.jsonl", fails=True)


def test_weights_of_the_wrong_size_are_refused(folder, tmp_path):
    model = shutil.copytree(folder / "model", tmp_path / "model")
    weights = msgspec.msgpack.decode(zlib.decompress((model / "weights.zlib").read_bytes()))
    weights["labels"].append("another")
    (model / "weights.zlib").write_bytes(packed := zlib.compress(msgspec.msgpack.encode(weights)))
    manifest = json.loads((model / "manifest.json").read_text())
    manifest["files"]["weights.zlib"] = f"crc32:{zlib.crc32(packed):08x}"
    (model / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(lexspan.LexspanError, match="damaged"):
        lexspan.load(model)
