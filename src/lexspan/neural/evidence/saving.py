"""Writes a tagger's folder, and opens the parts of one that need PyTorch."""

import json
from dataclasses import asdict
from pathlib import Path

from lexspan.evidence.tagging.model import Decoding
from lexspan.evidence.tagging.network import Network
from lexspan.evidence.tagging.saved import DESCRIPTION, TaggerFolder
from lexspan.neural.devices import choose_device
from lexspan.neural.encoder import Encoder
from lexspan.neural.evidence.joined import JoinedTagger
from lexspan.neural.evidence.tagger import Tagger
from lexspan.neural.weights import load_weights, save_weights


def save(folder: Path, preset: str, tagger: Tagger, decoding: Decoding) -> None:
    description = {"preset": preset, "labels": tagger.labels, "length": tagger.length, **asdict(decoding)}
    (folder / DESCRIPTION).write_text(json.dumps(description, indent=2) + "\n", encoding="utf-8")
    tagger.encoder.save(folder)
    save_weights(tagger.head, folder)


def torch_encoder(folder: Path, device: str | None) -> Encoder:
    return Encoder.saved(folder).to(choose_device(device)).eval()


def papers_network(saved: TaggerFolder, device: str | None) -> Network:
    encoder = Encoder.saved(saved.folder)
    encoder.vocabulary.word_by_word = saved.format_1
    tagger = JoinedTagger(encoder, saved.labels, saved.length)
    load_weights(tagger.head, saved.folder)
    return tagger.to(choose_device(device)).eval().network()
