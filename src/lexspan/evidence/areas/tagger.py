"""The bundled tagger, which scripts/rebuild-areas trains. It is a default tagger on the pinned multilingual encoder.

The package holds the tagger's own weights, and what training changed in the encoder's.
"""

from collections.abc import Iterator
from functools import cache
from math import exp, log
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from lexspan.evidence.areas.cues import cue_bonuses, cue_counts
from lexspan.evidence.arrays import read_arrays
from lexspan.evidence.encoding.embedder import MULTILINGUAL, Embedder
from lexspan.evidence.encoding.encoder import OnnxEncoder
from lexspan.evidence.highlighter import Finding, bundled_splitter
from lexspan.evidence.tagging.model import TaggingHighlighter
from lexspan.evidence.tagging.saved import WEIGHTS, TaggerFolder
from lexspan.evidence.tagging.shared import SharedNetwork
from lexspan.text.document import Document
from lexspan.text.highlight import SAFETY, SURE_FROM

FOLDER = Path(__file__).parent
LAYERS = 5  # of the encoder's six
CHANGES = "changes.safetensors"
STEPS = ".steps"  # the change to a weight is a whole number of steps, whose sizes are under its name with this ending
POSSIBLE_DANGER, NEAR_DEADLINE = "Possible danger", "Near deadline"  # labels that are no areas

APPLIES_FROM = 0.5
# The tagger's probabilities that become the scores APPLIES_FROM and SURE_FROM. They were chosen on real stories.
BEST_AREA_CUT_OFFS, AREA_CUT_OFFS = (0.12, 0.4), (0.5, 0.7)
ALARM_CUT_OFFS = {SAFETY: (0.15, 0.4), POSSIBLE_DANGER: (0.03, 0.4), NEAR_DEADLINE: (0.03, 0.4)}
# The tagger is too quick to raise an alarm for a short text. Below this many characters, its logits are lowered.
FULL_LENGTH = 300
BREVITY_WEIGHTS = {SAFETY: 0.5, POSSIBLE_DANGER: 0.5, NEAR_DEADLINE: 1.4}
LAST_FINDINGS: WeakKeyDictionary[Document, dict[str, Finding]] = WeakKeyDictionary()


@cache
def area_tagger() -> TaggingHighlighter:
    saved, embedder = TaggerFolder(FOLDER, version=2), Embedder(MULTILINGUAL, changed_encoder)
    weights = read_arrays(FOLDER / WEIGHTS)
    return saved.highlighter(SharedNetwork(embedder.encoder, embedder.vocabulary, weights, saved.labels, saved.length))


def changed_encoder(folder: Path) -> OnnxEncoder:
    arrays = read_arrays(FOLDER / CHANGES)
    changes = {name: counts * arrays[name + STEPS] for name, counts in arrays.items() if not name.endswith(STEPS)}
    return OnnxEncoder(folder, changes=changes, layers=LAYERS)


def findings_in(document: Document) -> dict[str, Finding]:
    """For every label. The last document's are kept while it lives, so that its areas and alarms take one pass."""
    findings = LAST_FINDINGS.get(document)
    if findings is None:
        LAST_FINDINGS.clear()
        findings = LAST_FINDINGS[document] = judged(document.text)
    return findings


def judged(text: str) -> dict[str, Finding]:
    tagger = area_tagger()
    found = dict(zip(tagger.labels, tagger._findings(Document(text), tagger.labels), strict=True))
    bonuses = cue_bonuses(text)
    chances = {label: raised(finding.score, bonuses[label]) for label, finding in found.items()}
    if bonuses[SAFETY] and chances[SAFETY] < ALARM_CUT_OFFS[SAFETY][0]:
        chances[SAFETY] = max([chances[SAFETY], *dangers_of_sentences(text)])
    chances[POSSIBLE_DANGER] = min(chances[POSSIBLE_DANGER] + chances[SAFETY], 1)  # a faint sign of danger counts too
    brevity = log(min((len(text) + 1) / FULL_LENGTH, 1))
    chances |= {label: raised(chances[label], weight * brevity) for label, weight in BREVITY_WEIGHTS.items()}
    best_area = max((label for label in found if label not in ALARM_CUT_OFFS), key=lambda area: chances[area])
    cut_offs = dict.fromkeys(found, AREA_CUT_OFFS) | {best_area: BEST_AREA_CUT_OFFS} | ALARM_CUT_OFFS
    return {label: Finding(score_of(chances[label], cut_offs[label]), found[label].mark) for label in found}


def dangers_of_sentences(text: str) -> Iterator[float]:
    """Judges each sentence with a strong cue of danger alone, as one line can be lost in a long story."""
    for sentence in bundled_splitter().split(text):
        if (SAFETY, "strong") in cue_counts(sentence.text):
            yield area_tagger()._findings(Document(sentence.text), [SAFETY])[0].score


def raised(chance: float, bonus: float) -> float:
    """Adds the bonus to the probability's logit."""
    return chance / (chance + (1 - chance) * exp(-bonus))


def score_of(chance: float, cut_offs: tuple[float, float]) -> float:
    """Stretches a probability so that every label applies from the same score."""
    return float(np.interp(chance, [0, *cut_offs, 1], [0, APPLIES_FROM, SURE_FROM, 1]))
