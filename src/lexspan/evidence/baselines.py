"""What a tagger is measured against: chance below it, and the annotators above."""

from random import Random

from lexspan.annotations.conll import spans_of
from lexspan.annotations.votes import LEVELS, Case, against_the_others, majority
from lexspan.evidence.scoring import MAJORITY, Tally, best, tally
from lexspan.text.counts import Counts

RANDOM, EXPERT, LEAVE_ONE_OUT = BASELINES = "random", "expert", "leave-one-out"


def baseline_tallies(name: str, cases: list[Case], seed: int = 0) -> list[Tally]:
    if name == RANDOM:
        random = Random(seed)
        return [tally(case, random_spans(len(case.document.words), random)) for case in cases]
    return list(map(expert if name == EXPERT else leave_one_out, cases))


def random_spans(length: int, random: Random) -> list[range]:
    """Each word starts a span, continues one, or is outside, with equal chance."""
    return [span for _, span in spans_of(random.choices("BIO", k=length))]


def expert(case: Case) -> Tally:
    """The voter who is nearest to the majority, of which they are a part."""
    voted = majority(case.voters.values())
    return {
        f"{MAJORITY} {level}": best(Counts.of(units(spans), units(voted)) for spans in case.voters.values())
        for level, units in LEVELS.items()
    }


def leave_one_out(case: Case) -> Tally:
    """Each voter against the majority of the others. A case with one voter counts nothing."""
    pairs = against_the_others(case).values()
    return {
        f"{MAJORITY} {level}": sum((Counts.of(units(own), units(voted)) for own, voted in pairs), Counts())
        for level, units in LEVELS.items()
    }
