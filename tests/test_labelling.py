"""lexspan.labelling, as a notebook uses it."""

import subprocess
import sys

import pytest
from corpora import write_encoder, write_stories

import lexspan
from lexspan import labelling

TABLE = "Story,Area,Who,Words\nThe rent is due.,Housing,{}\n"


@pytest.fixture
def documents(tmp_path):
    for name, row in {"a": "<b>,rent is due", "b": "ben,rent"}.items():
        (tmp_path / f"{name}.csv").write_text(TABLE.format(row))
    columns = {"text": "Story", "annotator": "Who", "quote": "Words"}
    return [*labelling.read(tmp_path / "a.csv", columns=columns), *labelling.read(tmp_path / "b.csv", columns=columns)]


def test_agreement_and_aggregation_join_the_texts_and_change_nothing(documents, tmp_path):
    report = labelling.agreement(documents)
    assert report.labels["Housing"]["pairwise_word_f1"] == 50
    assert "&lt;b&gt;" in report._repr_html_()
    labelling.write(labelling.aggregate(documents), tmp_path / "merged.jsonl")
    assert [d.marks for d in labelling.read(tmp_path / "merged.jsonl")] == [{"Housing": {"majority": [(4, 8)]}}]
    assert [d.annotators for d in documents] == [["<b>"], ["ben"]]


def test_training_returns_the_saved_model(tmp_path):
    documents, encoder = labelling.read(write_stories(tmp_path / "a.jsonl", 12)), write_encoder(tmp_path / "encoder")
    model = labelling.train(documents, tmp_path / "model", encoder=str(encoder), epochs=1)
    assert list(model.labels) == ["court process", "money"]
    asked = "the rent is due", "money"
    assert model.highlight(*asked, threshold=0) == lexspan.load(tmp_path / "model").highlight(*asked, threshold=0) != []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda documents: labelling.read(), "one or more paths"),
        (lambda documents: labelling.read("a.csv", same_name="newest"), "same_name must be one of"),
        (lambda documents: labelling.aggregate(documents, "mean"), "method must be one of"),
        (lambda documents: labelling.agreement("a.jsonl"), "the documents that read returns"),
        (lambda documents: labelling.agreement(documents[:1]), "two annotators"),
        (lambda documents: labelling.train([], "model"), "nobody has marked"),
        (lambda documents: labelling.train(documents, "model", epoch=1), "epoch"),
    ],
)
def test_bad_arguments(documents, call, message):
    with pytest.raises(lexspan.LexspanError, match=message):
        call(documents)


def test_it_is_light_to_import():
    program = "import sys, lexspan.labelling; print({'torch', 'numpy', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_a_span_outside_its_text_is_refused():
    with pytest.raises(lexspan.LexspanError, match="outside its text"):
        labelling.Annotated("a", "The rent").add("b", "Housing", [(0, 99)])
