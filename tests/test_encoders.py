"""The encoder that needs no PyTorch, against PyTorch's, and how words become subwords."""

import unicodedata

import numpy as np
import pytest
from conftest import require_hub
from corpora import write_encoder
from tokenizers import Tokenizer
from transformers import AutoModel

from lexspan.evidence.encoding.embedder import MULTILINGUAL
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
