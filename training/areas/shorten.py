"""Writes the encoder that training starts from. Usage: python shorten.py FOLDER

It is the pinned multilingual encoder without its last layer, which gives all words of a text nearly the same vector.
"""

import sys
from pathlib import Path

from lexspan.evidence.areas.tagger import LAYERS
from lexspan.evidence.encoding.embedder import MULTILINGUAL
from lexspan.neural.encoder import Encoder

GAIN = 4  # makes the outputs about as large as MiniLM's, for which the tagger was designed

if __name__ == "__main__":
    encoder = Encoder.pretrained(MULTILINGUAL)
    model = encoder.model
    model.encoder.layer, model.config.num_hidden_layers = model.encoder.layer[:LAYERS], LAYERS
    for weight in model.encoder.layer[-1].output.LayerNorm.parameters():
        weight.data *= GAIN
    encoder.save(Path(sys.argv[1]))
