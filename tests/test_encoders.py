"""The encoder that needs no PyTorch, against PyTorch's, and how encoders are fetched, checked and pooled."""

import json
import os
import subprocess
import sys
import unicodedata

import numpy as np
import pytest
from conftest import require_hub
from corpora import write_encoder
from tokenizers import Tokenizer
from transformers import AutoModel

import lexspan
from lexspan.evidence.arrays import unit
from lexspan.evidence.encoding.embedder import ENGLISH, MULTILINGUAL
from lexspan.evidence.encoding.encoder import OnnxEncoder
from lexspan.pipeline.loading import embedder
from lexspan.text.words import Words


@pytest.mark.parametrize("architecture", ["bert", "roberta"])
@pytest.mark.parametrize(("quantized", "tolerance"), [(False, 1e-4), (True, 0.05)])
def test_it_gives_the_states_that_pytorch_gives(tmp_path, architecture, quantized, tolerance):
    import torch

    folder, row = write_encoder(tmp_path / "encoder", architecture), [2, 7, 9, 11, 8, 7, 3]
    expected = AutoModel.from_pretrained(folder)(torch.tensor([row])).last_hidden_state[0].detach().numpy()
    alone, _ = OnnxEncoder(folder, quantized).states([row, row[:3]])
    assert np.abs(alone - expected).max() < tolerance


@pytest.mark.parametrize("text", ["The U.S. Court (2d Cir.) ruled...", "Décision déjà annulée, não é?"])
def test_a_text_has_the_subwords_that_its_tokenizer_gives_it_whole(text):
    multilingual = embedder(require_hub(MULTILINGUAL), None)
    vocabulary, tokenizer = multilingual.vocabulary, Tokenizer.from_file(str(multilingual.folder / "tokenizer.json"))
    for form in "NFC", "NFD":
        words = Words(unicodedata.normalize(form, text))
        row, firsts = vocabulary.framed(vocabulary.encode(words))
        assert row == tokenizer.encode(text).ids
        assert len(firsts) == len(words)


def sentence_model(folder, pooling, *later_modules):
    write_encoder(folder)
    steps = [("Transformer", ""), ("Pooling", "1_Pooling"), *((kind, f"2_{kind}") for kind in later_modules)]
    modules = [{"type": f"sentence_transformers.models.{kind}", "path": path} for kind, path in steps]
    (folder / "modules.json").write_text(json.dumps(modules))
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling/config.json").write_text(json.dumps(pooling))
    return str(folder)


@pytest.mark.parametrize(
    ("pooling", "pool"),
    [
        ({"pooling_mode_max_tokens": True, "pooling_mode_mean_tokens": False}, lambda states: states.max(0)),
        ({"pooling_mode_cls_token": True}, lambda states: states[0]),
        ({"pooling_mode": "max"}, lambda states: states.max(0)),
        ({"pooling_mode": ["mean"]}, lambda states: states.mean(0)),
    ],
)
def test_an_encoder_is_pooled_as_its_files_say(tmp_path, pooling, pool):
    model = embedder(sentence_model(tmp_path, pooling, "Normalize"), None)
    (states,) = model.encoder.states([model.vocabulary.tokenizer.encode("the money").ids])
    assert np.allclose(model.of_texts(["the money"])[0], unit(pool(states)), atol=1e-6)


@pytest.mark.parametrize(
    ("pooling", "modules", "message"),
    [
        ({"pooling_mode": "cls"}, ["Dense", "Normalize"], "it has Transformer, Pooling, Dense, Normalize"),
        ({"pooling_mode_lasttoken": True}, [], "it pools by lasttoken"),
        ({"pooling_mode_cls_token": True, "pooling_mode_max_tokens": True}, [], "it pools by cls and max"),
    ],
)
def test_an_encoder_with_a_step_that_would_be_left_out_is_refused(tmp_path, pooling, modules, message):
    with pytest.raises(lexspan.LexspanError, match=message):
        lexspan.suggest("the money", encoder=sentence_model(tmp_path, pooling, *modules))


def test_other_weights_under_a_default_encoders_name_are_refused(tmp_path, lexspan_command):
    write_encoder(tmp_path / MULTILINGUAL)
    assert "not the files of ibm-granite" in lexspan_command("highlight", "-", stdin=b"I was fired.", fails=True)


def test_a_first_run_names_its_download_and_a_later_one_leaves_no_trace(tmp_path):
    (home := tmp_path / "home").mkdir()
    (tmp_path / "a.txt").write_text("A dog bit my cat.")
    (tmp_path / "labels.toml").write_text('Pets = "A dog or a cat."')
    command = [sys.executable, "-m", "lexspan", "highlight", "a.txt", "--labels", "labels.toml"]
    command += ["--encoder", require_hub(ENGLISH)]
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    environment |= {"HF_HOME": str(tmp_path / "hub"), "HF_HUB_CACHE": str(tmp_path / "hub"), "HOME": str(home)}
    first, later = (subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True) for _ in range(2))
    assert f"downloading {ENGLISH} from Hugging Face (134 MB)" in first.stderr.decode()
    assert (later.returncode, later.stderr, later.stdout) == (0, b"", first.stdout)
    assert not list(home.iterdir())
