"""The CRF, the BiLSTM-CRF and the transformer, each trained briefly on an invented corpus."""

import json
import pickle
import shutil
import subprocess
import sys
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest
import torch
from corpora import document, write_corpus, write_encoder
from hypothesis import given, settings
from test_offsets import any_text, assert_promises, conventions

import lexspan
from lexspan.cli.main import main

RELEASED = Path(__file__).parent / "models"
BRIEFLY = {
    "crf": ["--epochs", "30"],
    "bilstm-crf": ["--epochs", "3", "--length", "48"],
    "transformer": ["--epochs", "8", "--learning-rate", "3e-3"],
}
# A rate of zero leaves a network as it was drawn. CRFsuite takes at least one step.
UNTRAINED = {"crf": ["--epochs", "1"]} | dict.fromkeys(list(BRIEFLY)[1:], ("--epochs", "1", "--learning-rate", "0"))
SAMPLE = document(Random(2), 40)
SENTENCES = [SAMPLE["text"][span["start"] : span["end"]] for span in SAMPLE["spans"]]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    write_corpus(home / "train.jsonl")
    write_corpus(home / "test.jsonl", 10, seed=1)
    write_encoder(home / "encoder")
    return home


def command(home, kind, output, *options):
    encoder = ["--encoder", home / "encoder"] if kind == "transformer" else []
    data = [home / "train.jsonl", "--test", home / "test.jsonl"]
    return list(map(str, ["train", "sentences", *data, "--kind", kind, "-o", output, *encoder, *options]))


def manifest(folder):
    return json.loads((folder / "manifest.json").read_text())


def sentences(model, text=SAMPLE["text"]):
    return [span.text for span in model.split(text, convention="corpus")]


@pytest.fixture(scope="module", params=BRIEFLY)
def folder(request, home):
    assert main(command(home, request.param, home / request.param, *BRIEFLY[request.param])) == 0
    return home / request.param


@pytest.fixture(scope="module")
def model(folder):
    return lexspan.load(folder)


def test_training_beats_the_untrained_model(folder, home, in_process, tmp_path):
    in_process(*command(home, folder.name, "untrained", *UNTRAINED[folder.name]))
    assert manifest(tmp_path / "untrained")["scores"]["macro"]["f1"] < 60
    assert manifest(folder)["scores"]["macro"]["f1"] > 99


def test_ngrams_let_a_crf_learn_what_only_two_tokens_together_show(in_process, write_jsonl, tmp_path):
    """A period ends a sentence if the words on its two sides are alike in case, which no sum of features tells."""
    random, records = Random(0), []
    for _ in range(30):
        words = random.choices(["rent", "RENT"], k=40)
        ends = [6 * i + 5 for i in range(39) if words[i] == words[i + 1]] + [238]
        spans = [{"start": start + 1, "end": end} for start, end in zip([-1, *ends], ends, strict=False)]
        records.append({"text": ". ".join(words), "spans": spans})
    data = [write_jsonl("train.jsonl", records[:20]), "--test", write_jsonl("test.jsonl", records[20:])]
    in_process("train", "sentences", *data, "--kind", "crf", "-o", "paper")
    in_process("train", "sentences", *data, "--kind", "crf", "--ngrams", "--c1", 0.2, "-o", "ngrams")
    assert manifest(tmp_path / "paper")["scores"]["macro"]["f1"] < 90
    assert manifest(tmp_path / "ngrams")["scores"]["macro"]["f1"] > 99


def test_the_commands_take_it(folder, home, in_process, tmp_path):
    (tmp_path / "a.txt").write_text(SAMPLE["text"])
    assert in_process("split", "a.txt", "--model", folder, "--device", "cpu").splitlines() == SENTENCES
    scores = in_process("evaluate", "sentences", home / "test.jsonl", "--model", folder, "--format", "json")
    assert json.loads(scores) == manifest(folder)["scores"]


def test_a_moved_pickled_or_shared_model_gives_the_same_spans(folder, model, tmp_path):
    moved = lexspan.load(shutil.copytree(folder, tmp_path / "moved"))
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(sentences, [moved, pickle.loads(pickle.dumps(model)), model, model]))
    assert found == [SENTENCES] * 4


def test_long_text_and_crlf(model):
    assert sentences(model, SAMPLE["text"].replace("\n", "\r\n") * 8) == SENTENCES * 8


@settings(max_examples=60)
@given(text=any_text, convention=conventions)
def test_offset_promises(model, text, convention):
    assert_promises(text, model.split(text, convention=convention))


@pytest.mark.parametrize("piece", [".", "a", "\n", "\u0301", "\0", "\ud800"], ids=ascii)
def test_one_piece_repeated(model, piece):
    assert_promises(piece * 5000, model.split(piece * 5000))


@pytest.mark.parametrize("kind", BRIEFLY)
def test_a_model_of_format_1_opens(kind):
    assert sentences(lexspan.load(RELEASED / f"{kind}-format-1")) == SENTENCES


def test_each_damaged_file_is_refused_even_with_its_checksum_mended(folder, tmp_path):
    for name in manifest(folder)["files"]:
        copy = shutil.copytree(folder, tmp_path / name)
        half = (folder / name).read_bytes()[: (folder / name).stat().st_size // 2]
        (copy / name).write_bytes(half)
        (copy / "manifest.json").write_text(
            json.dumps(manifest(folder) | {"files": {name: f"crc32:{zlib.crc32(half):08x}"}})
        )
        with pytest.raises(lexspan.LexspanError, match=r"damaged|cannot open"):
            lexspan.load(copy)


@pytest.mark.parametrize("architecture", ["roberta", "modernbert", "deberta-v2"])
def test_other_architectures(home, in_process, tmp_path, architecture):
    encoder = write_encoder(tmp_path / "encoder", architecture)
    in_process(*command(home, "transformer", "model", *BRIEFLY["transformer"], "--encoder", encoder))
    assert manifest(tmp_path / "model")["scores"]["macro"]["f1"] > 95


def test_a_pretrained_encoder(home, in_process, tmp_path, mini_lm):
    options = ["--epochs", 2, "--length", 32, "--learning-rate", 3e-4, "--freeze-embeddings"]
    in_process(*command(home, "transformer", "model", "--encoder", mini_lm, *options))
    assert manifest(tmp_path / "model")["scores"]["macro"]["f1"] > 95


@pytest.mark.parametrize("kind", ["bilstm-crf", "transformer"])
def test_a_saved_network_scores_as_it_did_in_memory(home, in_process, tmp_path, kind):
    """Barely trained, so that any lost weight shows. All documents are alike, so test and development are too."""
    (tmp_path / "train.jsonl").write_text((json.dumps(SAMPLE) + "\n") * 11)
    (tmp_path / "test.jsonl").write_text(json.dumps(SAMPLE))
    (tmp_path / "encoder").symlink_to(home / "encoder")
    in_process(*command(tmp_path, kind, "model", "--epochs", 1, "--learning-rate", 1e-5, "--tokens-per-cell", 1000))
    saved = manifest(tmp_path / "model")
    assert 0 < saved["scores"]["macro"]["f1"] == saved["development"]["f1_by_epoch"][0] < 100


def test_a_killed_training_resumes_and_ends_as_an_unbroken_one(home, in_process, tmp_path, caplog):
    options = ["--epochs", 6, "--length", 48, "--device", "cpu"]
    arguments = command(home, "bilstm-crf", tmp_path / "resumed", *options)
    with subprocess.Popen([sys.executable, "-m", "lexspan", *arguments]) as process:
        while process.poll() is None and not any(tmp_path.glob("resumed.*.checkpoint")):
            time.sleep(0.01)
        process.kill()
    in_process(*arguments)
    assert "resuming from" in caplog.text
    in_process(*command(home, "bilstm-crf", "unbroken", *options))
    assert manifest(tmp_path / "resumed") == manifest(tmp_path / "unbroken")
    assert not any(tmp_path.glob("*.checkpoint"))


def test_apples_gpu_is_not_chosen_by_default(folder, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda **_: torch.device("mps"))
    assert sentences(lexspan.load(folder)) == sentences(lexspan.load(folder, device="cpu"))


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
def test_a_gpu_and_the_cpu_agree(folder):
    assert sentences(lexspan.load(folder, device="cuda")) == sentences(lexspan.load(folder, device="cpu"))


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("crf", ["--batch-size", 4], "a crf model has no setting batch_size"),
        ("crf", ["--unlabelled", "a.txt"], "only a fast one can"),
        ("bilstm-crf", ["--epochs", 0], "epochs must be a finite number of at least 1"),
        ("bilstm-crf", ["--learning-rate", "nan"], "learning_rate must be a finite number"),
        ("bilstm-crf", ["--device", "abacus"], "device 'abacus' cannot be used"),
        ("bilstm-crf", ["--device", "cuda:99"], "device 'cuda:99' cannot be used"),
        ("transformer", ["--encoder", "."], "cannot open this encoder"),
    ],
)
def test_bad_settings(home, in_process, tmp_path, kind, options, message):
    assert message in in_process(*command(home, kind, "model", *options), fails=True)
    assert not any(tmp_path.iterdir())
