"""Several files and rounds on the same texts."""

import json

import pytest

TEXT = "My landlord kept the bond.\nMy boss has not paid me."


def line(name, label, marked, text=TEXT, **fields):
    spans = [{"start": text.index(marked), "end": text.index(marked) + len(marked)}]
    return {"text": text, "annotations": [{"annotator": name, "label": label, "spans": spans}], **fields}


def task(label, marked):
    value = {"start": TEXT.index(marked), "end": TEXT.index(marked) + len(marked), "text": marked, "labels": [label]}
    return {"data": {"text": TEXT}, "annotations": [{"completed_by": 1, "result": [{"value": value}]}]}


def marks_in(output):
    return [
        {(x["annotator"], x["label"], d["text"][s["start"] : s["end"]]) for x in d["annotations"] for s in x["spans"]}
        for d in map(json.loads, output.splitlines())
    ]


def test_a_new_export_adds_to_annotated_data(in_process, write_jsonl):
    write_jsonl("old.jsonl", [line("ann", "Housing", "the bond", id="r1", group="g", source="phone")])
    write_jsonl("new.json", [task("Work", "not paid")])
    output = in_process("annotations", "import", "old.jsonl", "new.json")
    assert marks_in(output) == [{("ann", "Housing", "the bond"), ("1", "Work", "not paid")}]
    assert json.loads(output).items() >= {"id": "r1", "group": "g", "source": "phone"}.items()


@pytest.mark.parametrize(
    "text", [TEXT, TEXT + " ", "\n " + TEXT, TEXT.replace("\n", "\r\n"), TEXT.replace(" ", "\xa0 ")]
)
def test_a_text_is_the_same_however_it_is_spaced(in_process, write_jsonl, text):
    write_jsonl("a.jsonl", [line("ann", "Work", "boss")])
    write_jsonl("b.jsonl", [line("ben", "Work", "paid", text)])
    expected = [{("ann", "Work", "boss"), ("ben", "Work", "paid")}]
    assert marks_in(in_process("annotations", "import", "a.jsonl", "b.jsonl")) == expected
    union = in_process("annotations", "aggregate", "a.jsonl", "b.jsonl", "--method", "union")
    assert marks_in(union) == [{("union", "Work", "boss"), ("union", "Work", "paid")}]
    overall = json.loads(in_process("annotations", "agreement", "a.jsonl", "b.jsonl", "--format", "json"))["overall"]
    assert (overall["texts"], overall["pairwise_word_f1"]) == (1, 0)


def test_scoring_joins_files_and_takes_one_with_no_span(in_process, write_jsonl):
    for name in "ab":
        write_jsonl(f"{name}.jsonl", [line(name, "Work", "boss")])
    write_jsonl("c.jsonl", [{"text": "Hello", "annotators": ["c"], "annotations": []}])
    command = "evaluate evidence a.jsonl b.jsonl c.jsonl --baseline leave-one-out --format json"
    assert json.loads(in_process(*command.split()))["overall"]["majority word"]["f1"] == 100


def test_one_file_may_repeat_a_text(in_process, write_jsonl):
    def count(*lines):
        return len(in_process("annotations", "aggregate", write_jsonl("a.jsonl", lines)).splitlines())

    assert count(line("ann", "Work", "boss"), line("ben", "Work", "boss")) == 1
    assert count(line("ann", "Work", "boss", group="x"), line("ann", "Work", "boss", group="y")) == 2


@pytest.mark.parametrize(
    ("same_name", "expected"),
    [
        ("merge", {("1", "Work", "bond"), ("1", "Housing", "the bond")}),
        ("replace", {("1", "Housing", "the bond")}),
        ("separate", {("1 (a.json)", "Work", "bond"), ("1 (b.json)", "Housing", "the bond")}),
    ],
)
def test_the_same_name_in_two_files(in_process, write_jsonl, caplog, same_name, expected):
    write_jsonl("a.json", [task("Work", "bond")])
    write_jsonl("b.json", [task("Housing", "the bond")])
    write_jsonl("c.jsonl", [line("cat", "Work", "boss")])
    output = in_process("annotations", "import", "c.jsonl", "a.json", "b.json", "--same-name", same_name)
    assert marks_in(output) == [expected | {("cat", "Work", "boss")}]
    assert ("--same-name replace" in caplog.text) == (same_name == "merge")


def test_a_later_round_may_find_that_none_applies(in_process, write_jsonl, tmp_path):
    write_jsonl("a.jsonl", [line("ann", "Work", "bond")])
    write_jsonl("b.jsonl", [{"text": TEXT, "annotators": ["ann"], "annotations": []}])
    document = json.loads(in_process("annotations", "import", "a.jsonl", "b.jsonl", "--same-name", "replace"))
    assert (document["annotators"], document["annotations"]) == (["ann"], [])


@pytest.mark.parametrize("other", ["work rights", "Work  rights", "Workrights", "Work rights.", "Work\xa0rights"])
def test_labels_that_look_alike_get_a_warning(in_process, write_jsonl, caplog, other):
    lines = [line("ann", "Work rights", "boss"), line("ben", other, "boss"), line("cat", "Work", "boss")]
    in_process("annotations", "import", write_jsonl("a.jsonl", lines))
    assert caplog.text.count("differ only in") == 1
