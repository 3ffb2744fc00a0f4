"""lexspan annotations export, and the way back through import."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexspan import labelling
from lexspan.annotations.tasks.writing import TOOLS
from lexspan.cli.main import main

TEXT = "🙂 My landlord kept the bond.\r\nMy boss has not paid me."
PIECES = [
    "rent",
    "é",
    "e\u0301",
    "🙂",
    "👩‍👩‍👧",
    "🇩🇪",
    " ",
    "  ",
    "\r\n",
    "\n",
    "\r",
    "\t",
    "\u2028",
    "\\n",
    '"',
    "<",
    ".",
]
LABELS = ["Work", "work", "Family law", "Family_law", "Arbeit/Kündigung", '<&">', "100%", "🙂"]
PEOPLE = ["ann", "ben@example.org", "7", "../cat", "_suggestions", "Zoë (review)", "a%20b"]


@st.composite
def corpora(draw):
    texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
    documents = []
    for number, text in enumerate(draw(st.lists(texts, min_size=1, max_size=3, unique_by=lambda x: (*x.split(),)))):
        documents.append(document := labelling.Annotated(f"in/{number}", text, draw(st.sampled_from([None, "g"]))))
        edges = st.lists(st.tuples(*[st.integers(0, len(text))] * 2), max_size=4)
        for name in draw(st.lists(st.sampled_from(PEOPLE), max_size=3)):
            document.seen_by(name)
            for label in draw(st.lists(st.sampled_from(LABELS), max_size=2)):
                spans = [(min(pair), max(pair)) for pair in draw(edges)]
                document.add(name, label, [(start, end) for start, end in spans if text[start:end].strip()])
    return documents


def spans_of(documents):
    return {
        d.text: {(name, label, span) for name in d.annotators for label, some in d.by(name).items() for span in some}
        for d in documents
    }


def votes_of(documents):
    return [(d.id, d.group, {name: d.by(name) for name in d.annotators}) for d in documents]


@pytest.mark.parametrize("tool", [*TOOLS, "our own"])
@settings(max_examples=40)
@given(documents=corpora())
def test_any_data_comes_back_the_same(tool, documents):
    with TemporaryDirectory() as folder:
        labelling.write(documents, path := Path(folder, "a.jsonl"))
        if tool in TOOLS:
            assert main(["annotations", "export", str(path), "--to", tool, "-o", f"{folder}/b"]) == 0
            path = Path(folder, "b")
        back = labelling.read(path)
    assert spans_of(back) == spans_of(documents)
    if tool != "brat":  # which holds only spans
        assert votes_of(back) == votes_of(documents)


@pytest.fixture
def suggested(in_process, write_jsonl):
    def row(label, marked):
        span = {"start": TEXT.index(marked), "end": TEXT.index(marked) + len(marked), "score": 0.9, "pages": [1]}
        return {"id": "r1", "text": TEXT, "label": label, "score": 0.8, "spans": [span], "citation": None}

    rows = [row("Housing law", "the bond"), row("Work", "not paid"), {"text": "Hello", "label": None, "spans": []}]
    write_jsonl("found.jsonl", rows)
    return lambda tool: in_process("annotations", "export", "found.jsonl", "--to", tool, "-o", "out")


@pytest.mark.parametrize("tool", TOOLS)
def test_suggestions_are_nobodys_vote(suggested, tmp_path, in_process, tool):
    suggested(tool)
    assert {d.text: d.annotators for d in labelling.read(tmp_path / "out")} == {TEXT: [], "Hello": []}
    assert "nobody's vote" in in_process("annotations", "import", "found.jsonl", fails=True)


def test_label_studio_gets_predictions_and_a_configuration(suggested, tmp_path):
    suggested("label-studio")
    first, second = json.loads((tmp_path / "out").read_bytes())
    values = [result["value"] for result in first["predictions"][0]["result"]]
    assert values[1] == {"start": 42, "end": 50, "text": "not paid", "labels": ["Work"]}
    assert (first["annotations"], first["predictions"][0]["score"], second["predictions"]) == ([], 0.8, [])
    labels = ElementTree.parse(tmp_path / "out.config.xml").iter("Label")
    assert [label.get("value") for label in labels] == ["Housing law", "Work"]


def test_a_suggestion_counts_once_it_is_changed_or_reviewed(suggested, tmp_path, write_jsonl):
    suggested("doccano")
    line = json.loads((tmp_path / "out").read_bytes().splitlines()[0])
    assert line["label"] == [[20, 28, "Housing law"], [43, 51, "Work"]]  # in UTF-16 units
    (kept,) = labelling.read(write_jsonl("ann.jsonl", [line]), reviewed=True)
    (changed,) = labelling.read(write_jsonl("ann.jsonl", [line | {"label": line["label"][1:]}]))
    assert (kept.by("ann").keys(), changed.by("ann")) == ({"Housing law", "Work"}, {"Work": [(42, 50)]})


def test_a_correction_in_brat(suggested, tmp_path):
    suggested("brat")
    folder = (tmp_path / "out/_suggestions").rename(tmp_path / "ann")
    (folder / "r1.ann").write_text("".join((folder / "r1.ann").read_text().splitlines(keepends=True)[:2]))
    assert spans_of(labelling.read(folder))[TEXT] == {("ann", "Housing law", (19, 27))}


def test_an_answer_in_prodigy(suggested, tmp_path, write_jsonl):
    suggested("prodigy")
    line = json.loads((tmp_path / "out").read_bytes().splitlines()[0])
    assert "".join(token["text"] + (" " if token["ws"] else "") for token in line["tokens"]) == TEXT
    assert line["tokens"][line["spans"][0]["token_end"]]["text"] == "bond"
    (document,) = labelling.read(write_jsonl("a.jsonl", [line | {"answer": "accept", "_annotator_id": "ann"}]))
    assert document.by("ann") == {"Housing law": [(19, 27)], "Work": [(42, 50)]}


def test_brat_fills_an_empty_folder_and_never_writes_over_work(suggested, in_process, tmp_path):
    (tmp_path / "out").mkdir()
    suggested("brat")
    for output in ["-o", "out"], []:
        assert "empty folder" in in_process("annotations", "export", "found.jsonl", "--to", "brat", *output, fails=True)
