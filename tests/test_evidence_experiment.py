"""lexspan experiment, with job = "evidence"."""

import json
import re
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import pytest
from corpora import story, write_encoder, write_stories

PAPER_GRID = Path(__file__).parents[1] / "experiments/span-subjectivity.toml"
TOY = 'encoder = "encoder"\nepochs = 1\n'


@pytest.fixture
def experiment(in_process, tmp_path):
    write_encoder(tmp_path / "encoder")
    write_stories(tmp_path / "data/train.jsonl", 40)
    write_stories(tmp_path / "data/test.jsonl", 12, seed=1)

    def run(grid, fails=False):
        (tmp_path / "grid.toml").write_text(grid if "job =" in grid else 'job = "evidence"\n' + grid)
        output = in_process("experiment", "grid.toml", "--data", "data", "-o", "out", fails=fails)
        return output if fails else json.loads((tmp_path / "out/results.json").read_text())

    return run


def table(*systems, **keys):
    return "[[tables]]\n" + "".join(f"{k} = {v!r}\n" for k, v in {"title": "T", "systems": [*systems], **keys}.items())


def test_the_papers_grid_at_toy_size(experiment, write_jsonl, tmp_path):
    """Its 20 folds, systems and tables, with a tiny encoder, one seed, one epoch and the larger batch."""
    chance = Random(0)
    (tmp_path / "data/test.jsonl").unlink()
    write_jsonl("data/train.jsonl", [story(chance, 1, ["rent", "court"], group=n) for n in range(20)])
    grid = re.sub(r"^(encoder|seeds|batch_size) = .*\n", "", PAPER_GRID.read_text(), flags=re.M)
    grid = grid.replace('preset = "paper"\n', f'preset = "paper"\nbatch_size = 16\n{TOY}')
    results = experiment(f"{grid}\n[systems.default]\n{TOY}")
    assert [len(folds) for folds in results["chosen"].values()] == [20] * 5
    assert len(results["runs"]) == 20 * (2 + 2 + 1)  # with one encoder, the two tables share their runs
    bert, deberta = results["tables"]
    assert len(bert["results"]["mv"]) == 4
    assert list(deberta["results"]["rel-deberta"]) == ["majority span", "majority word"]
    assert bert["results"]["expert"]["majority span"]["f1"]["mean"] == 100
    assert "| mv − rel | majority span |" in (tmp_path / "out/results.md").read_text()
    assert not list((tmp_path / "out/models").iterdir())


def test_tuning_seeds_and_the_paired_bootstrap(experiment, tmp_path):
    systems = f"""seeds = [0, 1]
        [systems.tuned]
        {TOY.replace("1", "4")}learning_rate = [0, 1e-3]
        [systems.untrained]
        {TOY}learning_rate = 0
        """
    pairs = [["untrained", "tuned"], ["tuned", "tuned"]]
    results = experiment(systems + table("tuned", "untrained", gold=["majority"], compare=pairs))
    assert results["chosen"]["tuned"][0]["learning_rate"] == 1e-3
    assert len(results["runs"]) == 3 + 2

    f1s = []
    for key, run in results["runs"].items():
        if run["settings"]["epochs"] == 1:
            units = json.loads((tmp_path / f"out/runs/{key}.json").read_text())["units"]
            right, found, true = map(sum, zip(*(unit["majority word"] for unit in units), strict=True))
            f1s.append(200 * right / (found + true))
    (summary,) = results["tables"]
    untrained = summary["results"]["untrained"]["majority word"]
    assert untrained["f1"] == pytest.approx({"mean": fmean(f1s), "deviation": stdev(f1s)})
    assert untrained["interval"]["low"] < fmean(f1s) < untrained["interval"]["high"]
    _, worse, _, same = summary["comparisons"]
    assert worse["interval"]["high"] < 0 and worse["p"] < 0.01
    assert (same["interval"], same["p"]) == ({"low": 0, "high": 0}, 1)
    assert "| untrained − tuned | majority word | tuned |" in (tmp_path / "out/results.md").read_text()


def test_it_resumes_with_what_is_missing(experiment, tmp_path, caplog):
    caplog.set_level("INFO", "lexspan")
    grid = f"folds = 3\nkeep_models = false\n[systems.default]\n{TOY}" + table("default")
    first = experiment(grid)
    min((tmp_path / "out/runs").iterdir()).unlink()
    assert experiment(grid)["tables"] == first["tables"]
    assert sum(message.startswith("training ") for message in caplog.messages) == 1


def test_a_group_is_never_on_both_sides(experiment, write_jsonl, tmp_path):
    (tmp_path / "data/test.jsonl").unlink()
    write_jsonl("data/train.jsonl", [story(Random(n), 2, ["rent"], group="ab"[n < 3]) for n in range(10)])
    experiment(f"folds = 2\n[systems.default]\n{TOY}" + table("default"))
    manifests = [json.loads(path.read_text()) for path in tmp_path.glob("out/models/*/manifest.json")]
    assert sorted(manifest["training_data"][0]["documents"] for manifest in manifests) == [3, 7]


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        (table("mv"), "'mv' has no settings"),
        ("[systems.a]\nmethod = 'vote'\n" + table("a"), "must be one of mv, rel, soft"),
        ("[systems.a]\nrate = 1\n" + table("a"), "has no setting rate"),
        (table("random", compare=[["random", "expert"]]), "compares 'expert', but does not list it"),
        ("folds = 99\n" + table("random"), "99 folds need as many marked groups or texts"),
        ("job = 'evidense'\n" + table("random"), "job: "),
    ],
)
def test_a_bad_grid(experiment, grid, message):
    assert message in experiment(grid, fails=True)
