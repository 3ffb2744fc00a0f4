"""Why a request needs a person, in every output and with any labels. The requests are model-written."""

import csv
import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from test_clauses import NDA

import lexspan
from lexspan.evidence.areas.alarm import Alarm

FAST = Path(__file__).with_name("models") / "evidence-fast-format-1"
DANGER = "My husband choked me last night and says he will kill me. I want a divorce."
CALM = "We have grown apart, and I want a divorce."
OWN = {"Divorce": "I want a divorce from my husband or wife.", "Debt": "I owe money that I cannot repay."}

pytestmark = pytest.mark.usefixtures("default_encoders")


def codes(found):
    return [reason.code for reason in found.reasons]


def test_danger_needs_a_person_under_your_own_labels():
    calm, found = lexspan.suggest([CALM, DANGER], labels=OWN)
    assert [one.label for one in calm] == [one.label for one in found] == ["Divorce"]
    assert (codes(calm), lexspan.needs_person(calm)) == ([], False)
    assert codes(found) == ["danger"]
    assert "choked" in json.dumps(found.reasons[0].to_dict()["highlights"])
    assert "Needs a person:</b> danger" in found._repr_html_()
    for copy in found, found[:1], sorted(found), pickle.loads(pickle.dumps(found)):
        assert lexspan.needs_person(copy)
    assert repr(found).startswith("[Suggestion(label='Divorce'")


def test_danger_needs_a_person_under_your_own_model():
    assert codes(lexspan.load(FAST).suggest(DANGER))[0] == "danger"


def test_an_urgent_label_is_a_reason_of_its_own():
    (reason,) = lexspan.suggest(CALM, labels=OWN, urgent=["Divorce"]).reasons
    assert (reason.code, reason.message) == ("urgent_label", "urgent: Divorce")


def test_a_note_above_a_contract_raises_the_alarm():
    assert codes(lexspan.load(FAST).suggest(f"{DANGER}\n\n{NDA}"))[0] == "danger"


def test_a_numbered_request_is_no_contract():
    text = "1. We married in May.\n\n2. My husband choked me last night.\n\n3. I want a divorce."
    assert codes(lexspan.suggest(text, labels=OWN))[0] == "danger"


def test_a_contract_raises_no_alarm_and_opens_no_encoder():
    program = f"""import sys, lexspan
lexspan.clauses({NDA!r})
found = lexspan.load({str(FAST)!r}).suggest({NDA!r})
print({{reason.code for reason in found.reasons}} <= {{"unclear_area"}}, "onnxruntime" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True False\n"


def test_without_the_encoder_a_request_needs_a_person(tmp_path):
    environment = os.environ | {"HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    command = [sys.executable, "-m", "lexspan", "highlight", "-", "--model", FAST, "--format", "jsonl"]
    done = subprocess.run(command, env=environment, input="The rent is due.", capture_output=True, text=True)
    record = json.loads(done.stdout.splitlines()[0])
    assert (record["needs_person"], record["reasons"][0]["code"]) == (True, "not_checked")
    assert "did not come from Hugging Face" in record["warnings"][0]


@pytest.mark.parametrize(
    ("kind", "message"), [("danger", "danger"), ("possible_danger", "possible danger"), ("deadline", "near deadline")]
)
def test_every_output_gives_the_reason_and_its_words(kind, message, in_process, tmp_path, monkeypatch):
    """The alarm is fixed here, so that the test is of the outputs alone."""
    words = lexspan.Highlight(8, 19, "grown apart", kind, 0.9)
    monkeypatch.setattr("lexspan.evidence.areas.alarm.alarms", lambda document: [Alarm(kind, [words])])
    (tmp_path / "a.txt").write_text(CALM)
    (tmp_path / "own.json").write_text(json.dumps(OWN))

    def output(*flags):
        return in_process("highlight", "a.txt", "--labels", "own.json", *flags)

    assert output().endswith(f"  Needs a person ({message})\n    0.90  8-19  grown apart\n")
    assert f"Needs a person:</b> {message} “grown apart”" in output("--format", "html")
    (row,) = csv.DictReader(output("--format", "csv").splitlines())
    assert (row["Needs a person"], row["Why"], row["Reason codes"]) == ("yes", f"{message}: “grown apart”", kind)
    for flags in [], ["--rows"]:
        output("-o", "a.parquet", *flags)
        for record in json.loads(output("--format", "jsonl", *flags)), *pq.read_table("a.parquet").to_pylist():
            (reason,) = record["reasons"]
            assert (record["needs_person"], reason["code"], reason["message"]) == (True, kind, message)
            assert [(x["start"], x["end"], x["text"]) for x in reason["spans"]] == [(8, 19, "grown apart")]


def test_parquet_joins_requests_with_and_without_reasons(in_process, write_jsonl):
    files = [write_jsonl(f"{number}.jsonl", [{"text": text}]) for number, text in enumerate([CALM, "", DANGER])]
    in_process("highlight", *files, "--top", 1, "-o", "a.parquet")
    found = [[reason["code"] for reason in row["reasons"]] for row in pq.read_table("a.parquet").to_pylist()]
    assert [own[:1] for own in found] == [[], ["unclear_area"], ["danger"]]
