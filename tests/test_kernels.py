"""The portable kernel and the one for AVX2 give the same cuts."""

from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexspan.sentences.fast import kernel
from lexspan.sentences.fast.model import bundled_weights, find_cuts

pytestmark = pytest.mark.skipif(not kernel.RUNS_AVX2, reason="only the portable kernel runs here, in every other test")

TRAINED = bundled_weights("reading")
# With no early answer and arbitrary rows, every feature sways the cuts.
NOISE = Random(0).randbytes(len(TRAINED) - 2**19 - 8 - kernel.GLANCE_SIZE)
BEFORE_FORMAT_3 = TRAINED[: 2**19] + (2**40).to_bytes(8, "little") + NOISE
# Here the glance always answers, as its margin is -1.
ARBITRARY_GLANCE = BEFORE_FORMAT_3 + (b"\xff" * 2**14 + NOISE)[: kernel.GLANCE_SIZE]
PIECES = [*'.?:;,()"» \t\n\r\f\xadéÿ•—\u0301\u8000A1', "\r\n", "   ", "ab.Cd", "Art. ", "the word ", "x" * 70, "λέξη;"]


def assert_same_cuts(text):
    for weights in TRAINED, BEFORE_FORMAT_3, ARBITRARY_GLANCE:
        for reading in False, True:
            assert find_cuts(weights, text, reading) == kernel.find_cuts(weights, text, reading)


def test_the_kernel_in_use_was_compiled_for_avx2():
    from lexspan.sentences.fast import kernel_avx2

    assert kernel_avx2.HAS_AVX2
    assert find_cuts is kernel_avx2.find_cuts


@given(st.lists(st.sampled_from(PIECES) | st.characters(), min_size=20, max_size=200))
def test_odd_texts(pieces):
    assert_same_cuts("".join(pieces))


@pytest.mark.parametrize("limit", [0x80, 0x100, 0x10000, 0x110000])
def test_prose_and_every_character_in_strings_of_each_width(limit):
    prose = (Path(__file__).parent / "models/varied.txt").read_text(encoding="utf-8")
    every = (f"a{chr(point)} B. {chr(point)}" for point in range(min(limit, 0x10100)))
    assert_same_cuts("".join(character for character in prose if ord(character) < limit) + "".join(every))
