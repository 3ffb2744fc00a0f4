"""Training, saving and loading."""

import json
import os
import pickle
import random
import re
import shutil
import subprocess
import sys
import threading
import zlib
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

import lexspan
from lexspan.sentences.fast import kernel

FORMAT_1 = Path(__file__).parent / "models/fast-format-1"
FEATURES = {"corpus": ["near", "far", "layout"]}  # more than its weights have
# In this invented corpus semicolons end sentences and periods don't, so only training can get it right.
TEXT = "The rent. Is due; The lease. Has ended; The court. Agrees;"
SENTENCES = ["The rent. Is due;", "The lease. Has ended;", "The court. Agrees;"]


def invented_corpus():
    chance = random.Random(0)
    for _ in range(40):
        text, spans = "", []
        for _ in range(8):
            noun, verb = chance.choice(["rent", "lease", "fee"]), chance.choice(["Is due", "Has ended", "Stands"])
            sentence = f"The {noun}. {verb};"
            spans.append({"start": len(text), "end": len(text) + len(sentence)})
            text += sentence + " "
        yield {"text": text, "spans": spans}


def sentences(model):
    return [span.text for span in model.split(TEXT, convention="corpus")]


@pytest.fixture
def train(lexspan_command, write_jsonl):
    data = write_jsonl("data.jsonl", invented_corpus())
    return lambda *arguments, **options: lexspan_command("train", "sentences", data, *arguments, **options)


@pytest.fixture
def model(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "model")


def edit_manifest(model, **changes):
    path = model / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def replace_weights(model, data):
    (model / "weights.zlib").write_bytes(data)
    edit_manifest(model, files={"weights.zlib": f"crc32:{zlib.crc32(data):08x}"})


def test_training_learns_the_users_own_convention(train, lexspan_command, tmp_path):
    assert sentences(lexspan) != SENTENCES
    train("--kind", "fast", "-o", "models/mine", "--test", "data.jsonl")
    assert sentences(lexspan.load(tmp_path / "models/mine")) == SENTENCES
    output = lexspan_command("split", "-", "--model", "models/mine", "--convention", "corpus", stdin=TEXT.encode())
    assert output.splitlines() == SENTENCES
    manifest = json.loads((tmp_path / "models/mine/manifest.json").read_text())
    assert manifest["training_data"] == [{"file": "data.jsonl", "documents": 40, "sentences": 320}]
    assert manifest["scores"]["macro"]["f1"] == 100


def test_data_in_the_reading_convention_gets_weights_of_its_own(train, write_jsonl, tmp_path):
    """Here the reading convention has the periods end sentences, and the corpus convention the semicolons."""
    text = TEXT.replace(";", ".") * 3
    spans = [{"start": found.start(), "end": found.end()} for found in re.finditer(r"\w[^.]+\.", text)]
    train(write_jsonl("more.jsonl", [{"text": text, "spans": spans, "convention": "reading"}] * 40), "-o", "model")
    model = lexspan.load(tmp_path / "model")
    assert sentences(model) == SENTENCES
    assert [span.text for span in model.split("The lease. Has ended. The court. Agrees.")][:2] == [
        "The lease.",
        "Has ended.",
    ]


def test_an_unknown_convention_in_the_data_is_refused(train, write_jsonl):
    data = write_jsonl("more.jsonl", [{"text": "One.", "spans": [{"start": 0, "end": 4}], "convention": "mine"}])
    assert "more.jsonl:1: the convention must be" in train(data, "-o", "model", fails=True)


def test_a_block_of_zeros_changes_no_cut(model):
    weights = zlib.decompress((model / "weights.zlib").read_bytes())
    layout_rows = kernel.BLOCKS["layout"][1] - kernel.BLOCKS["far"][1]
    replace_weights(model, zlib.compress(weights + bytes(layout_rows * kernel.UNIT_COUNT)))
    edit_manifest(model, format_version=2, features=FEATURES)
    text = (FORMAT_1.parent / "varied.txt").read_text(encoding="utf-8")
    assert lexspan.load(model).split(text, convention="corpus") == lexspan.load(FORMAT_1).split(
        text, convention="corpus"
    )


def test_the_seed_decides_the_model_and_an_earlier_one_is_replaced(train, tmp_path):
    def weights(seed):
        train("-o", "model", "--seed", seed)
        return (tmp_path / "model/weights.zlib").read_bytes()

    assert weights(1) == weights(1) != weights(2)


def test_training_replaces_no_other_file(train, model):
    (model / "notes.txt").write_text("mine")
    assert "holds notes.txt" in train("-o", model, fails=True)
    assert (model / "notes.txt").read_text() == "mine"


def test_what_a_file_manager_leaves_is_no_part_of_a_model(train, model):
    for name in ".DS_Store", "._weights.zlib", "._manifest.json", "Thumbs.db", "desktop.ini":
        (model / name).write_bytes(b"\0\5\x16\7")
    assert sentences(lexspan.load(model)) == SENTENCES
    train("-o", model)
    assert sorted(path.name for path in model.iterdir()) == ["manifest.json", "weights.zlib"]


def test_failed_training_leaves_nothing(lexspan_command, write_jsonl, tmp_path):
    data = write_jsonl("data.jsonl", [{"text": "One.", "spans": [{"start": 0, "end": 4}]}])
    assert "more than one sentence" in lexspan_command("train", "sentences", data, "-o", "model", fails=True)
    assert list(tmp_path.iterdir()) == [data]


def test_a_missing_extra_is_named():
    program = "import sys; sys.modules['numpy'] = None; from lexspan.cli.main import main; main()"
    command = [sys.executable, "-c", program, "train", "sentences", "data.jsonl", "-o", "model"]
    assert "needs the 'train' extra" in subprocess.run(command, capture_output=True, text=True).stderr


def test_a_model_of_format_1_opens_and_pickles():
    model = lexspan.load(FORMAT_1)
    assert sentences(model) == sentences(pickle.loads(pickle.dumps(model))) == SENTENCES


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda model: edit_manifest(model, format_version=4), "format version 4 is newer"),
        (lambda model: edit_manifest(model, format_version=2), "needs the 'features'"),
        (
            lambda model: edit_manifest(model, format_version=2, features={"corpus": ["near", "moon"]}),
            "a newer one may open it",
        ),
        (lambda model: edit_manifest(model, format_version=2, features=FEATURES), "weights.zlib: damaged"),
        (lambda model: edit_manifest(model, kind="quantum"), "unknown kind of model 'quantum'"),
        (lambda model: edit_manifest(model, files=None), "manifest.json: damaged"),
        (lambda model: (model / "manifest.json").write_text('{\n"kind": '), "manifest.json:2: damaged"),
        (lambda model: (model / "manifest.json").write_bytes(b"\xff"), "manifest.json: damaged"),
        (lambda model: (model / "weights.zlib").unlink(), "weights.zlib: missing"),
        (lambda model: os.truncate(model / "weights.zlib", 100), "weights.zlib: damaged"),
        (lambda model: replace_weights(model, b"not zlib"), "weights.zlib: damaged"),
        (lambda model: replace_weights(model, zlib.compress(b"short")), "weights.zlib: damaged"),
        (shutil.rmtree, "no such folder"),
    ],
)
def test_damaged_model(model, damage, message):
    damage(model)
    with pytest.raises(lexspan.LexspanError, match=message):
        lexspan.load(model)


def test_arbitrary_weights_lose_no_text(model):
    size = len(zlib.decompress((model / "weights.zlib").read_bytes()))
    replace_weights(model, zlib.compress(random.Random(0).randbytes(size)))
    assert "".join(sentences(lexspan.load(model))).replace(" ", "") == TEXT.replace(" ", "")


class Hub(BaseHTTPRequestHandler):
    """As much of Hugging Face as a download needs, with one model."""

    def do_GET(self):
        files = {path.name: path.read_bytes() for path in FORMAT_1.iterdir()}
        commit, name = "a" * 40, self.path.partition("?")[0].rpartition("/")[2]
        if "/tree/" in self.path:
            answer = [{"type": "file", "path": n, "size": len(data), "oid": n[:7]} for n, data in files.items()]
        else:
            answer = {"id": "firm/splitter", "sha": commit, "siblings": [{"rfilename": n} for n in files]}
        body = files.get(name, json.dumps(answer).encode())
        self.send_response(200 if "firm/splitter" in self.path else 404)
        for header in {"X-Repo-Commit": commit, "ETag": name.replace(".", ""), "Content-Length": len(body)}.items():
            self.send_header(*header)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET


def test_hugging_face_id(lexspan_command, monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "cache"))
        arguments = ["split", "-", "--convention", "corpus", "--model"]
        assert lexspan_command(*arguments, "firm/splitter", stdin=TEXT.encode()).splitlines() == SENTENCES
        assert "firm/other: no such folder" in lexspan_command(*arguments, "firm/other", fails=True)
        hub.shutdown()
