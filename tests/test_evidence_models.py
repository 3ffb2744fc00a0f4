"""The two evidence taggers, each trained briefly on invented stories."""

import json
import pickle
import shutil
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import fmean

import pytest
import torch
from corpora import story, write_encoder, write_stories
from hypothesis import given, settings
from test_offsets import any_text

import lexspan
from lexspan.cli.main import main

RELEASED = Path(__file__).parent / "models"
BRIEFLY = {
    "default": ["--epochs", 10, "--learning-rate", 1e-3, "--no-freeze-embeddings"],
    "paper": ["--epochs", 12, "--learning-rate", 4e-3, "--batch-size", 8, "--no-encoder-dropout"],
}
TEXT = "the lease stands . the rent is due . the tenant has ended . the tenant stands ."


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    write_stories(home / "train.jsonl")
    write_stories(home / "test.jsonl", 10, seed=1)
    write_encoder(home / "encoder")
    return home


def command(home, preset, output, *options, data="train.jsonl"):
    files = [home / data, "--test", home / "test.jsonl", "--encoder", home / "encoder", "-o", output]
    return list(map(str, ["train", "evidence", *files, "--preset", preset, *BRIEFLY[preset], *options]))


def manifest(folder):
    return json.loads((folder / "manifest.json").read_text())


def span_f1(folder):
    return manifest(folder)["scores"]["majority span"]["f1"]


def marks(model, label="money", text=TEXT, **options):
    return [highlight.text for highlight in model.highlight(text, label, **options)]


@pytest.fixture(scope="module", params=BRIEFLY)
def folder(request, home):
    assert main(command(home, request.param, home / request.param)) == 0
    return home / request.param


@pytest.fixture(scope="module")
def model(folder):
    return lexspan.load(folder)


def test_training_beats_the_untrained_model(folder, home, in_process, tmp_path):
    in_process(*command(home, folder.name, "untrained", "--epochs", 1, "--learning-rate", 0))
    assert span_f1(tmp_path / "untrained") < 30
    assert span_f1(folder) > 90


def test_a_highlight(model):
    (highlight,) = model.highlight(TEXT, "money")
    assert highlight == lexspan.Highlight(19, 34, "the rent is due", "money", highlight.score)
    assert isinstance(highlight, lexspan.Span)
    assert 0.5 < highlight.score <= 1


def test_the_default_suggests_labels_and_the_papers_refuses(folder, model, home, in_process):
    evaluate = ["evaluate", "evidence", home / "test.jsonl", "--model", folder, "--suggestions", "--format", "json"]
    if folder.name == "paper":
        assert "takes the label as given" in in_process(*evaluate, fails=True)
        return
    assert json.loads(in_process(*evaluate))["overall"]["f1"] > 90
    (found,) = model.suggest(TEXT)
    assert found == ("money", found.score, model.highlight(TEXT, "money"))
    assert model.suggest("the lease stands . the tenant is due . the lease has ended . the tenant stands .") == []
    assert [one.label for one in model.suggest(TEXT, top=5)] == ["money", "court process"]


def test_a_lower_threshold_marks_more(model):
    text = story(Random(3), 10, ["rent", "fee", "lease"])["text"]
    found = [model.highlight(text, "money", threshold=threshold) for threshold in (0, 0.5, 1)]
    words = [sum(len(highlight.text.split()) for highlight in some) for some in found]
    assert words[0] >= words[1] > words[2]
    assert all(highlight.score >= 0.5 for highlight in found[1])


def test_a_threshold_takes_away_only_the_highlights_that_score_less(model):
    text = story(Random(3), 10, ["rent", "fee", "lease"])["text"]
    every = model.highlight(text, "money", threshold=0)
    for threshold in 0.1, 0.5, 0.8, *(highlight.score for highlight in every[:3]):
        assert model.highlight(text, "money", threshold=threshold) == [x for x in every if x.score >= threshold]


def test_only_the_papers_tagger_needs_pytorch(folder, model):
    released = RELEASED / f"evidence-{folder.name}-format-1"
    program = "import sys; sys.modules['torch'] = None; import lexspan\n"
    program += f"for x in sys.argv[1:]: print(lexspan.load(x).highlight({TEXT!r}, 'money')[0].text)"
    done = subprocess.run([sys.executable, "-c", program, folder, released], capture_output=True, text=True)
    if folder.name == "paper":
        assert "needs the 'neural' extra" in done.stderr
    else:
        assert done.stdout.splitlines() == ["the rent is due"] * 2, done.stderr


def test_the_commands_take_it(folder, home, in_process, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    arguments = ["highlight", "a.txt", "--model", folder, "--label", "money", "--label", "court process"]
    shown = in_process(*arguments).splitlines()
    assert [shown[0], shown[1][:7], shown[2][10:]] == ["a.txt", "  money", "19-34  the rent is due"]
    in_process(*arguments, "-o", "a.jsonl")
    money, process = map(json.loads, (tmp_path / "a.jsonl").read_text().splitlines())
    assert (money["id"], money["label"], process["label"]) == ("a.txt", "money", "court process")
    assert [(span["start"], span["end"], span["text"]) for span in money["spans"]] == [(19, 34, "the rent is due")]

    evaluate = ["evaluate", "evidence", home / "test.jsonl", "--format", "json"]
    in_process("highlight", home / "test.jsonl", *arguments[2:], "-o", "found.jsonl")
    for source in ["--model", folder], ["--predictions", "found.jsonl"]:
        assert json.loads(in_process(*evaluate, *source))["overall"] == manifest(folder)["scores"]


def test_a_moved_pickled_or_shared_model_gives_the_same_highlights(folder, model, tmp_path):
    models = [
        lexspan.load(shutil.copytree(folder, tmp_path / "moved")),
        pickle.loads(pickle.dumps(model)),
        model,
        model,
    ]
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(lambda one: one.highlight(TEXT, "money"), models))
    assert found == [pickle.loads(pickle.dumps(model.highlight(TEXT, "money")))] * 4


@pytest.mark.parametrize(("preset", "epochs"), [("default", 5), ("paper", 12)])
def test_the_label_decides_in_every_window_of_a_long_text(in_process, write_jsonl, mini_lm, preset, epochs):
    """A random encoder does not learn to match a label with the text in so few steps."""
    chance, topics = Random(0), {noun: [noun] for noun in ["rent", "court", "tenant"]}
    short = write_jsonl("short.jsonl", [story(chance, 3, list(topics), topics) for _ in range(40)])
    long = write_jsonl("long.jsonl", [story(chance, 100, list(topics), topics)])
    speed = ["--no-encoder-dropout", "--freeze-embeddings", "--learning-rate", 3e-4, "--epochs", epochs]
    in_process("train", "evidence", short, "--preset", preset, "--encoder", mini_lm, "--length", 48, *speed, "-o", "m")
    scores = json.loads(in_process("evaluate", "evidence", long, "--model", "m", "--format", "json"))
    assert min(scores["labels"][label]["majority word"]["f1"] for label in topics) > 60  # 50 if it ignores the label


@settings(max_examples=40)
@given(text=any_text)
def test_offset_promises(model, text):
    for threshold in None, 0:
        found = model.highlight(text, "money", threshold=threshold)
        assert all(text[h.start : h.end] == h.text == h.text.strip() != "" and 0 <= h.score <= 1 for h in found)
        assert all(first.end <= second.start for first, second in pairwise(found))


def test_an_unknown_label_gets_one_warning_with_the_nearest(model, caplog):
    for _ in range(2):
        assert all(highlight.label == "Monies" for highlight in model.highlight(TEXT, "Monies"))
    (warning,) = caplog.messages
    assert warning.endswith("label 'Monies'; the nearest that it knows: 'money', 'court process'")


@pytest.mark.parametrize(
    ("text", "label", "threshold", "message"),
    [
        (b"text", "money", None, "must be a str"),
        (TEXT, " ", None, "a label must be"),
        (TEXT, ["money"], None, "a label must be"),
        (TEXT, "money", 50, "from 0 to 1"),
        (TEXT, "money", float("nan"), "from 0 to 1"),
    ],
)
def test_bad_arguments(model, text, label, threshold, message):
    with pytest.raises(lexspan.LexspanError, match=message):
        model.highlight(text, label, threshold=threshold)


def test_a_model_refuses_the_other_job(folder, model, in_process):
    splitter = RELEASED / "fast-format-1"
    with pytest.raises(lexspan.LexspanError, match="cannot split"):
        model.split(TEXT)
    with pytest.raises(lexspan.LexspanError, match="cannot highlight"):
        lexspan.load(splitter).highlight(TEXT, "money")
    assert "cannot split" in in_process("split", "-", "--model", folder, fails=True)
    assert "cannot highlight" in in_process("highlight", "-", "--model", splitter, "--label", "money", fails=True)


def test_a_method_decides_how_sure_the_model_is_of_disputed_words(home, in_process, tmp_path):
    """Two of three marked the words around a noun. That counts as 1 under mv, 5/6 under soft and 2/3 under rel."""
    texts, sureness = [story(Random(n), 4, ["rent", "fee", "lease", "tenant"])["text"] for n in range(20)], []
    for method, epochs in {"mv": 14, "soft": 14, "rel": 6}.items():
        in_process(*command(home, "default", method, "--method", method, "--epochs", epochs))
        model = lexspan.load(tmp_path / method)
        sureness.append(fmean(h.score for text in texts for h in model.highlight(text, "money", threshold=0.3)))
    assert sureness[0] > sureness[1] > sureness[2] > 0.5


@pytest.mark.parametrize("preset", BRIEFLY)
def test_odd_annotations(home, in_process, write_jsonl, tmp_path, caplog, preset):
    """One annotator, spans that cut words or overlap, a label with no span, an empty text, and too few to hold out."""
    spans = [{"start": 20, "end": 33}, {"start": 24, "end": 25}]
    annotations = [{"annotator": 7, "label": "money", "spans": spans}, {"annotator": 7, "label": "tax", "spans": []}]
    empty = [{"text": "", "annotators": [7], "annotations": []}, {"text": "the fee", "annotations": []}]
    data = write_jsonl("odd.jsonl", [{"text": TEXT, "annotations": annotations}, *empty])
    in_process(*command(home, preset, "model", "--epochs", 30, data=data))
    assert "none is held out" in caplog.text
    assert "left out 1 texts that nobody is known to have seen" in caplog.text
    model = lexspan.load(tmp_path / "model")
    assert marks(model) == ["the rent is due"]
    assert marks(model, text="") == marks(model, "tax", " \n") == []


def test_a_label_that_was_not_asked_is_not_taken_to_be_absent(home, in_process, write_jsonl, tmp_path):
    """Four times as many texts tell of rent and have no marks, as nobody was asked about money."""
    marked = [json.loads(line) for line in (home / "train.jsonl").read_text().splitlines()][:20]
    others = [story(Random(n), 4, ["rent", "lease"], topics={}, asked_labels=[]) for n in range(80)]
    options = "--no-hold-out", "--batch-words", 200, "--epochs", 20
    in_process(*command(home, "default", "model", *options, data=write_jsonl("a.jsonl", marked + others)))
    assert manifest(tmp_path / "model")["development"]["documents"] == 0
    assert [one.label for one in lexspan.load(tmp_path / "model").suggest(others[0]["text"])] == ["money"]
    wrong = write_jsonl("b.jsonl", [one | {"asked_labels": "money"} for one in marked])
    assert "needs a list of labels" in in_process(*command(home, "default", "model", data=wrong), fails=True)


def test_training_goes_on_from_a_model_given_as_the_encoder(folder, home, in_process, tmp_path):
    in_process(*command(home, folder.name, "again", "--encoder", folder, "--epochs", 1, "--learning-rate", 0))
    assert marks(lexspan.load(tmp_path / "again")) == marks(lexspan.load(folder)) == ["the rent is due"]


@pytest.mark.parametrize("architecture", ["roberta", "modernbert", "deberta-v2"])
@pytest.mark.parametrize("preset", BRIEFLY)
def test_other_architectures(home, in_process, tmp_path, architecture, preset):
    encoder = write_encoder(tmp_path / "encoder", architecture)
    in_process(*command(home, preset, "model", "--encoder", encoder, "--epochs", 6))
    assert manifest(tmp_path / "model")["scores"]["majority word"]["f1"] > 70


@pytest.mark.parametrize("name", ["default-format-1", "default-format-2", "paper-format-1"])
def test_a_model_of_each_format_opens(name):
    assert marks(lexspan.load(RELEASED / f"evidence-{name}")) == ["the rent is due"]


def test_each_damaged_file_is_refused_even_with_its_checksum_mended(folder, tmp_path):
    for name in manifest(folder)["files"]:
        copy = shutil.copytree(folder, tmp_path / name)
        (copy / name).write_bytes(half := (folder / name).read_bytes()[: (folder / name).stat().st_size // 2])
        files = {name: f"crc32:{zlib.crc32(half):08x}"}
        (copy / "manifest.json").write_text(json.dumps(manifest(folder) | {"files": files}))
        with pytest.raises(lexspan.LexspanError, match=r"damaged|cannot open"):
            lexspan.load(copy)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
def test_a_gpu_and_the_cpu_agree(folder):
    assert marks(lexspan.load(folder, device="cuda")) == marks(lexspan.load(folder, device="cpu"))
