"""The bundled tagger, which scripts/rebuild-areas trains. It is a default tagger on the pinned multilingual encoder.

The package holds the tagger's own weights, and what training changed in the encoder's.
"""

from functools import cache
from math import exp, log
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from lexspan.evidence.areas.cues import cue_bonuses
from lexspan.evidence.arrays import read_arrays
from lexspan.evidence.encoding.embedder import MULTILINGUAL, Embedder
from lexspan.evidence.encoding.encoder import OnnxEncoder
from lexspan.evidence.highlighter import Finding, bundled_splitter
from lexspan.evidence.tagging.model import TaggingHighlighter
from lexspan.evidence.tagging.saved import WEIGHTS, TaggerFolder
from lexspan.evidence.tagging.shared import SharedNetwork
from lexspan.text.document import Document
from lexspan.text.highlight import SAFETY, SURE_FROM, Highlight

FOLDER = Path(__file__).parent
LAYERS = 5  # of the encoder's six
CHANGES = "changes.safetensors"
STEPS = ".steps"  # the change to a weight is a whole number of steps, whose sizes are under its name with this ending
POSSIBLE_DANGER, NEAR_DEADLINE = "Possible danger", "Near deadline"  # labels that are no areas

APPLIES_FROM = 0.5
# The tagger's probabilities that become the scores APPLIES_FROM and SURE_FROM. They were chosen on real stories.
BEST_AREA_CUT_OFFS, AREA_CUT_OFFS = (0.2, 0.3), (0.6, 0.8)
ALARM_CUT_OFFS = {SAFETY: (0.055, 0.4), POSSIBLE_DANGER: (0.035, 0.4), NEAR_DEADLINE: (0.06, 0.4)}
# The tagger is too quick to raise an alarm for a short text. Below this many characters, its logits are lowered.
FULL_LENGTH, BREVITY_WEIGHT = 300, 0.5
# From this probability of danger, a text's most alarming sentence is judged alone, and counts with this bonus.
SECOND_LOOK_FROM, SENTENCE_BONUS = 0.003, -3.0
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
    if SECOND_LOOK_FROM <= chances[SAFETY] < ALARM_CUT_OFFS[SAFETY][0]:
        chances[SAFETY] = max(chances[SAFETY], danger_of_worst_sentence(text, found[SAFETY].mark(None)))
    chances[POSSIBLE_DANGER] = min(chances[POSSIBLE_DANGER] + chances[SAFETY], 1)  # a faint sign of danger counts too
    brevity = BREVITY_WEIGHT * log(min((len(text) + 1) / FULL_LENGTH, 1))
    chances |= {label: raised(chances[label], brevity) for label in ALARM_CUT_OFFS}
    best_area = max((label for label in found if label not in ALARM_CUT_OFFS), key=lambda area: chances[area])
    cut_offs = dict.fromkeys(found, AREA_CUT_OFFS) | {best_area: BEST_AREA_CUT_OFFS} | ALARM_CUT_OFFS
    return {label: Finding(score_of(chances[label], cut_offs[label]), found[label].mark) for label in found}


def danger_of_worst_sentence(text: str, signs: list[Highlight]) -> float:
    """Judges the sentence with the clearest sign of danger alone, as one line can be lost in a long story."""
    if not signs:
        return 0
    clearest = max(signs, key=lambda sign: sign.score)
    sentence = next(one for one in bundled_splitter().split(text) if one.end > clearest.start)
    return raised(area_tagger()._findings(Document(sentence.text), [SAFETY])[0].score, SENTENCE_BONUS)


def raised(chance: float, bonus: float) -> float:
    """Adds the bonus to the probability's logit."""
    return chance / (chance + (1 - chance) * exp(-bonus))


def score_of(chance: float, cut_offs: tuple[float, float]) -> float:
    """Stretches a probability so that every label applies from the same score."""
    return float(np.interp(chance, [0, *cut_offs, 1], [0, APPLIES_FROM, SURE_FROM, 1]))
