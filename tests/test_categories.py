"""Learning a service's own categories from a sheet with no highlights. The requests are model-written."""

import csv
import json
import pickle
import shutil
import subprocess
import sys

import numpy as np
import pytest
from conftest import require_hub

import lexspan
from lexspan.evidence.categories.sheet import read_examples
from lexspan.evidence.categories.training import ridge

PAST = {
    "Housing": [
        "My landlord will not fix the boiler.",
        "We got an eviction notice for our flat.",
        "The letting agent kept my deposit when I moved out.",
        "The rent has gone up twice, and the flat is damp.",
        "My landlady changed the locks of my room.",
    ],
    "Work": [
        "My boss has not paid my wages.",
        "I was fired from my job without any warning.",
        "My employer refuses to pay for my overtime.",
        "My manager cut my shifts when I asked for leave.",
        "The company made me redundant after ten years of work.",
    ],
    "Debt": [
        "A debt collector calls me every day.",
        "I cannot repay my loan to the bank.",
        "The interest on my credit card keeps growing.",
        "I owe money to three lenders and may go bankrupt.",
        "The bank is chasing me for an old overdraft.",
    ],
}
ROWS = [(text, category) for category, texts in PAST.items() for text in texts]
COLUMNS = "--text-column", "Problem", "--label-column", "Category"


def sheet(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=";").writerows([["Past requests"], ["Problem", "CATEGORY "], *rows])
    return path


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """The model's folder, and what the command said. It may not import PyTorch."""
    require_hub("sentence-transformers/all-MiniLM-L12-v2")
    folder = tmp_path_factory.mktemp("categories")
    program = "import sys; sys.modules['torch'] = None; from lexspan.cli.main import main; sys.exit(main())"
    command = ["train", "evidence", sheet(folder / "past.csv", ROWS), *COLUMNS, "-o", folder / "model"]
    return folder / "model", subprocess.check_output([sys.executable, "-c", program, *command], text=True)


def test_it_reports_its_accuracy_and_keeps_no_text(trained):
    folder, report = trained
    accuracy = json.loads((folder / "manifest.json").read_text())["scores"]["accuracy"]
    assert accuracy > 80
    assert f"Cross-validated accuracy: {accuracy:.1f}% of 15 texts" in report
    assert not any(b"boiler" in path.read_bytes() for path in folder.iterdir())


def test_the_model_suggests_and_highlights(trained):
    model, wages = lexspan.load(trained[0]), "My employer owes me two months of salary."
    (found,) = model.suggest(f"Good morning. It rained all week. {wages}")
    assert (found.label, [x.text for x in found.highlights]) == ("Work", [wages])
    assert model.highlight(f"The roof of my flat leaks. {wages}", "Housing")[0].text == "The roof of my flat leaks."
    assert pickle.loads(pickle.dumps(model)).suggest(wages) == model.suggest(wages)


@pytest.mark.parametrize(
    "text", ["", "How long should I boil an egg?", "Der Vermieter will die Heizung nicht reparieren."]
)
def test_what_an_english_model_cannot_judge_gets_no_label(trained, text):
    assert lexspan.load(trained[0]).suggest(text) == []


def test_a_sheet_in_another_language_takes_the_multilingual_encoder(in_process, tmp_path):
    require_hub("ibm-granite/granite-embedding-107m-multilingual")
    rows = [(f"Mein Vermieter will {x} nicht reparieren.", "Miete") for x in ("das Dach", "die Tür", "den Ofen")]
    rows += [(f"Mein Chef zahlt mir {x} nicht.", "Arbeit") for x in ("den Lohn", "das Gehalt", "die Überstunden")]
    in_process("train", "evidence", sheet(tmp_path / "a.csv", rows), *COLUMNS, "-o", "model")
    assert lexspan.load(tmp_path / "model").suggest("Mi jefe no me paga el sueldo.")[0].label == "Arbeit"


def test_a_changed_encoder_is_refused(in_process, tmp_path, mini_lm):
    from lexspan.pipeline.loading import embedder

    encoder = shutil.copytree(embedder(mini_lm, None).folder, tmp_path / "encoder")
    in_process("train", "evidence", sheet(tmp_path / "a.csv", ROWS), *COLUMNS, "--encoder", "encoder", "-o", "model")
    assert lexspan.load(tmp_path / "model").labels == ("Debt", "Housing", "Work")
    (encoder / "config.json").write_text((encoder / "config.json").read_text() + "\n")
    with pytest.raises(lexspan.LexspanError, match="has changed"):
        lexspan.load(tmp_path / "model")


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        (" HOUSING ", ["Housing"]),
        ("Hosuing", ["Housing"]),
        ("debts.", ["Debt"]),
        *((f"Debt{between}housing", ["Debt", "Housing"]) for between in ("; ", ", ", "/", " & ", " and ", "\n")),
        ("Debt; Pets", ["Debt"]),
        ("Wills, estates and probate", ["Wills, estates and probate"]),
        ("Wills, estates & probate; Work", ["Wills, estates and probate", "Work"]),
        *((cell, None) for cell in ("", "-", "N/A", "Pets", "Tier B", "Unemployment")),
    ],
)
def test_a_cell_as_services_write_it(tmp_path, cell, expected):
    others = [(f"{name} {n}", name) for name in ("Wills, estates and probate", "Tier A", "Employment") for n in "123"]
    path = sheet(tmp_path / "a.csv", [*ROWS, *others, ("", "Debt"), ("A request.", cell)])
    assert read_examples([path], "Problem", "Category").get("A request.") == expected


def test_a_repeated_text_counts_once(tmp_path):
    """Or cross-validation would have seen the text that it leaves out."""
    examples = read_examples([sheet(tmp_path / "a.csv", [*ROWS, (ROWS[0][0], "Debt")])], "Problem", "Category")
    assert (len(examples), examples[ROWS[0][0]]) == (len(ROWS), ["Debt", "Housing"])


@pytest.mark.parametrize(
    ("rows", "flags", "cause"),
    [
        (ROWS, COLUMNS[:2], "--label-column"),
        (ROWS, [*COLUMNS[:3], "Area"], "no column 'Area' among ['CATEGORY"),
        (ROWS, [*COLUMNS, "--epochs", 2], "--epochs is for annotated data"),
        (ROWS[:7], COLUMNS, "two categories or more"),
    ],
)
def test_bad_input_gets_one_line_and_no_model(in_process, tmp_path, rows, flags, cause):
    assert cause in in_process("train", "evidence", sheet(tmp_path / "a.csv", rows), *flags, "-o", "model", fails=True)
    assert not (tmp_path / "model").exists()


def test_the_closed_form_equals_leaving_each_text_out():
    random = np.random.default_rng(0)
    vectors, targets = random.normal(size=(12, 5)), np.eye(3)[np.arange(12) % 3]
    for left, outputs in enumerate(ridge(vectors, targets, 0.5)[2]):
        rest = np.delete(vectors, left, 0)
        slopes, intercepts, _ = ridge(rest, np.delete(targets, left, 0), 0.5 * vectors.var(0).sum() / rest.var(0).sum())
        assert outputs == pytest.approx(vectors[left] @ slopes + intercepts)
