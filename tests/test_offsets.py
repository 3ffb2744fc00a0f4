"""The promises that hold for any string."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspan

LEGAL_PIECES = [
    *".?!…:;,()[]\"«»'-§ \t\n\f\0\u00a0\u200b\u0301\ufeff\ud800😞",
    *["\n\n", ". ", "Art.", "Inc.", "1.", "(a)", "The court", "für", "held", "II", "Été"],
]
legal_text = st.lists(st.sampled_from([*LEGAL_PIECES, "\r", "\r\n"]), max_size=60).map("".join)
any_text = st.text(st.characters(exclude_categories=())) | legal_text
conventions = st.sampled_from(["reading", "corpus"])


def assert_promises(text, spans):
    position = 0
    for span in spans:
        assert position <= span.start < span.end
        assert text[span.start : span.end] == span.text == span.text.strip()
        assert not text[position : span.start].strip()
        position = span.end
    assert not text[position:].strip()


@given(any_text, conventions, st.lists(any_text, max_size=2))
def test_sentences_cover_any_text_in_order(text, convention, abbreviations):
    assert_promises(text, lexspan.split(text, convention=convention, abbreviations=abbreviations))


@pytest.mark.parametrize(
    "piece", [".", ". ", "(", "( ", "\n", " ", "\0", "\ud800", "😞", "a", "\u0301", "1. ", "ab.Cd", "a:\n", "» "]
)
@pytest.mark.parametrize("abbreviations", [[], ["a.b."]])
def test_one_piece_repeated(piece, abbreviations):
    text = piece * 200_000
    assert_promises(text, lexspan.split(text, abbreviations=abbreviations))


@pytest.mark.parametrize("text", ["", " ", "\r\n\t\f\u3000"])
def test_blank_text_has_no_sentences(text):
    assert lexspan.split(text) == []


@given(st.lists(st.sampled_from(LEGAL_PIECES), max_size=60).map("".join), conventions)
def test_line_ends_change_nothing(text, convention):
    def sentences(line_end):
        spans = lexspan.split(text.replace("\n", line_end), convention=convention)
        return [span.text.replace(line_end, "\n") for span in spans]

    assert sentences("\r\n") == sentences("\r") == sentences("\n")


def test_decomposed_accents_change_nothing():
    text = "SÉPTIMO.- Él pagó según el núm. 4. Également, à défaut, il paie.\nÄnderungen bedürfen der Form."
    decomposed = [normalize("NFC", span.text) for span in lexspan.split(normalize("NFD", text))]
    assert decomposed == [span.text for span in lexspan.split(text)]
    assert len(decomposed) == 3


def test_offsets_count_code_points():
    assert lexspan.split(" The 🏠 was sold.  It was sold. It was sold.") == [
        lexspan.Span(1, 16, "The 🏠 was sold."),
        lexspan.Span(18, 30, "It was sold."),
        lexspan.Span(31, 43, "It was sold."),
    ]


def test_spans_are_values():
    span = lexspan.split("It is so.")[0]
    assert repr(span) == "Span(start=0, end=9, text='It is so.')"
    assert {span, pickle.loads(pickle.dumps(span))} == {lexspan.Span(0, 9, "It is so.")}
    assert span != lexspan.Span(1, 10, "It is so.")
    with pytest.raises(AttributeError):
        span.start = 1


def test_a_subclass_of_str_is_text():
    class Marked(str):
        pass

    assert [span.text for span in lexspan.split(Marked("He paid. She left."))] == ["He paid.", "She left."]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"text": b"bytes"}, "must be a str or a Document from lexspan.read, not bytes"),
        ({"text": None}, "must be a str"),
        ({"text": "", "convention": "legal"}, "'reading' or 'corpus'"),
        ({"text": "", "abbreviations": "Bekl."}, "list of strings"),
        ({"text": "", "abbreviations": [1]}, "list of strings"),
    ],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises(lexspan.LexspanError, match=cause):
        lexspan.split(**arguments)


def test_threads_agree():
    texts = [f"Claim no. {n} fails. See § {n}. The rest succeed.\n" * 200 for n in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lexspan.split, texts)) == list(map(lexspan.split, texts))


def test_splitting_imports_no_other_package():
    program = """
import sys
before = set(sys.modules)
import lexspan
lexspan.split("It is so.")
print(*{name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert [name for name in loaded if "cython" not in name] == ["lexspan"]
