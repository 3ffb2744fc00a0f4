"""lexspan experiment"""

import json
import lzma
from pathlib import Path
from statistics import fmean, stdev
from xml.etree import ElementTree

import pytest
from corpora import write_corpus, write_encoder

GRIDS = Path(__file__).parents[1] / "experiments"
CELLS = [{"lang": "de", "kind": "law"}, {"lang": "de", "kind": "judgment"}, {"lang": "pt", "kind": "law"}]
CRF = '[systems.crf]\nepochs = 15\n[[tables]]\ntitle = "One"\nsystems = ["crf"]\n'


@pytest.fixture
def experiment(in_process, tmp_path, monkeypatch):
    monkeypatch.setenv("CORENLP_HOME", str(tmp_path))
    write_corpus(tmp_path / "data/train.jsonl", 3, 0, CELLS)
    write_corpus(tmp_path / "data/test.jsonl", 2, 1, CELLS)

    def run(grid, *options, fails=False):
        (tmp_path / "grid.toml").write_text('data = "data"\n' + grid)
        output = in_process("experiment", "grid.toml", "-o", "out", *options, fails=fails)
        return output if fails else json.loads((tmp_path / "out/results.json").read_text())

    return run


def test_seeds_baselines_tables_and_chart(experiment, tmp_path):
    results = experiment("""
        seeds = [1, 2, 3]
        [systems]
        "<b>small|$" = { kind = "bilstm-crf", epochs = 2, length = 16 }
        [[tables]]
        title = "All"
        systems = ["<b>small|$", "crf", "nltk-trained", "corenlp"]
        speed = true
    """)
    small, crf, punkt, corenlp = results["tables"][0]["lines"]
    macros = [fmean(cell["f1"] for cell in results["runs"][key]["cells"].values()) for key in small["runs"]]
    assert small["macro_f1"] == pytest.approx({"mean": fmean(macros), "deviation": stdev(macros)})
    assert (small["seeds"], crf["seeds"], len(set(macros))) == (3, 1, 3)
    assert crf["macro_f1"]["mean"] > 95 > punkt["macro_f1"]["mean"]
    assert corenlp["macro_f1"] is None
    report = (tmp_path / "out/results.md").read_text()
    assert r"| \<b\>small\|$ | all languages | 3 |" in report
    assert f"| {fmean(macros):.1f} ± {stdev(macros):.1f} |" in report
    assert "| corenlp |  | 1 | not run | not run | not run |" in report
    assert "- Not run: corenlp needs Java" in report
    texts = ElementTree.parse(tmp_path / "out/speed.svg").getroot().itertext()
    assert {"<b>small|$", "crf"} <= {text.partition(":")[0] for text in texts}


def test_cross_domain_and_zero_shot_train_on_their_own_documents_once(experiment):
    results = experiment(
        CRF
        + """train_languages = "same"
        train_kinds = [["law"], ["judgment"], []]
        [[tables]]
        title = "Zero-shot"
        systems = ["crf"]
        train_languages = [["DE"]]
        test_languages = ["pt"]
    """
    )
    cross, zero_shot = results["tables"]

    def training(line):
        return [results["runs"][key]["trained_on"] for key in line["runs"]]

    assert list(map(training, cross["lines"] + zero_shot["lines"])) == [
        [["de-law"], ["pt-law"]],
        [["de-judgment"]],
        [["de-judgment", "de-law"], ["pt-law"]],
        [["de-judgment", "de-law"]],
    ]
    assert list(cross["lines"][1]["f1"]) == ["de-judgment", "de-law"]
    assert zero_shot["cells"] == ["pt-law"]
    assert len(results["runs"]) == 4


def test_finished_runs_are_kept_but_not_for_other_settings_or_data(experiment, tmp_path, caplog):
    grid = "keep_models = false\n" + CRF
    first = experiment(grid)
    assert "training crf" in caplog.text
    assert not any((tmp_path / "out/models").iterdir())
    assert experiment(grid) == first
    assert "training crf" not in caplog.text
    assert experiment(grid.replace("15", "16"))["runs"].keys() != first["runs"].keys()
    write_corpus(tmp_path / "data/test.jsonl", 2, 7, CELLS)
    assert experiment(grid)["tables"] != first["tables"]


@pytest.mark.parametrize(
    ("names", "sentences"),
    [
        (["fr/gold/CD_fr_train", "fr/gold/CD_fr_test", "pt/gold/Constitution"], 60),
        (["fr_judgements_0", "pt_laws_0"], 96),
    ],
)
def test_upstream_layouts(experiment, tmp_path, names, sentences):
    for name in names:
        path = write_corpus(tmp_path / f"upstream/data/{name}.jsonl", 5)
        path.rename(f"{path}.xz").write_bytes(lzma.compress(Path(f"{path}.xz").read_bytes()))
    results = experiment(CRF, "--data", "upstream")
    assert results["tables"][0]["cells"] == ["fr-judgment", "pt-law"]
    assert [run["sentences"] for run in results["runs"].values()] == [sentences]


def test_the_papers_grid_runs_at_toy_size(experiment, tmp_path):
    write_corpus(tmp_path / "data/train.jsonl", 2, 0, CELLS[1:])
    write_corpus(tmp_path / "data/unseen_languages.jsonl", 1, 2, [{"lang": "ro", "kind": "law"}])
    write_encoder(tmp_path / "encoder")
    grid = (GRIDS / "multilegalsbd.toml").read_text().replace("seeds = [0, 1, 2, 3, 4]", "").replace("\ndata =", "\n#")
    grid += '[systems]\nfast.epochs = 1\ncrf.epochs = 2\nbilstm-crf.epochs = 1\ntransformer.encoder = "encoder"'
    for table in experiment(grid)["tables"]:
        assert any(line["macro_f1"] for line in table["lines"]), table["title"]


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ("[[tables]\n", "grid.toml: broken TOML: "),
        ("", "grid.toml: tables: Field required"),
        (CRF + "sistems = []", "grid.toml: tables.1.sistems: no such key"),
        (CRF + 'train_languages = ["de"]', "grid.toml: tables.1.train_languages"),
        (CRF.replace("epochs", "batch_size"), "grid.toml: a crf model has no setting batch_size"),
        (CRF.replace("15", '"many"'), "epochs must be of type int"),
        (CRF.replace('["crf"]', '["crf", "svm"]'), "the system 'svm' is none of fast, crf"),
        (CRF.replace('["crf"]', '["fast"]'), "'crf' has settings, but no table lists it"),
        (CRF + 'test_languages = ["xx"]', "has no documents of the languages"),
    ],
    ids=range(9),
)
def test_bad_grid(experiment, tmp_path, grid, message):
    assert message in experiment(grid, fails=True)
    assert not (tmp_path / "out").exists()
