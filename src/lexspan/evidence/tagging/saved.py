"""Opens the folder of a trained tagger."""

from pathlib import Path
from typing import TypedDict

from lexspan.evidence.arrays import read_arrays
from lexspan.evidence.encoding.encoder import Encoder
from lexspan.evidence.encoding.subwords import Vocabulary
from lexspan.evidence.settings import PRESETS
from lexspan.evidence.tagging.model import Decoding, TaggingHighlighter, read
from lexspan.evidence.tagging.network import Network
from lexspan.evidence.tagging.shared import SharedNetwork
from lexspan.files.validation import read_saved
from lexspan.text.errors import ModelError
from lexspan.text.words import Words

DESCRIPTION, WEIGHTS = "tagger.json", "weights.safetensors"


class SavedTagger(TypedDict):
    preset: str
    labels: list[str]
    length: int


class TaggerFolder:
    """To give its results, format 1 is tokenized word by word and runs in full precision."""

    def __init__(self, folder: Path, version: int) -> None:
        saved = read_saved(folder / DESCRIPTION, SavedTagger)
        if saved["preset"] not in PRESETS:
            raise ModelError(f"{folder / DESCRIPTION}: unknown tagger {saved['preset']!r}; a newer lexspan may open it")
        self.folder, self.format_1 = folder, version == 1
        self.preset, self.labels, self.length = saved["preset"], saved["labels"], max(saved["length"], 16)

    def shared_network(self, encoder: Encoder) -> Network:
        vocabulary, path = Vocabulary.saved(self.folder, word_by_word=self.format_1), self.folder / WEIGHTS
        try:
            network = SharedNetwork(encoder, vocabulary, read_arrays(path), self.labels, self.length)
            read(network, Words("a"), self.labels[:1])[0].spans(Decoding(False, 1))  # uses each weight once
        except (KeyError, ValueError, IndexError) as error:
            raise ModelError(f"{path}: damaged: its arrays do not fit the tagger ({error})") from error
        return network

    def highlighter(self, network: Network) -> TaggingHighlighter:
        return TaggingHighlighter(network, read_saved(self.folder / DESCRIPTION, Decoding), self.format_1)
