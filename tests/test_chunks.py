import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspan

RENT, FEES, KEYS = "The tenant pays the rent.", "The agent takes the fees.", "The owner keeps the keys."
PIECES = [RENT, "Article 2", "See id. at 4.", "§ 5", "a" * 30, *" ,;:.\n😞\ud800", "\n\n", "(a) "]


def texts(text, max_size, **options):
    return [chunk.text for chunk in lexspan.chunk(text, max_size=max_size, **options)]


def uneven(text):
    """As with tokens, a longer text can be smaller."""
    return len(text) + 3 * (len(text) > 1 and len(text) % 3 == 0)


@given(
    st.lists(st.sampled_from(PIECES)).map("".join),
    st.integers(1, 90),
    st.sampled_from([len, uneven]),
    st.integers(0, 3),
)
def test_chunks_fit_and_lose_nothing(text, max_size, size, overlap):
    chunks = lexspan.chunk(text, max_size=max_size, size=size, overlap=overlap)
    assert all(x.text == text[x.start : x.end] == x.text.strip() and 0 < size(x.text) <= max_size for x in chunks)
    assert all(a.start < b.start and a.end < b.end and (overlap or a.end <= b.start) for a, b in pairwise(chunks))
    covered = {at for chunk in chunks for at in range(chunk.start, chunk.end)}
    assert all(at in covered or character.isspace() for at, character in enumerate(text))
    for sentence in lexspan.split(text):
        assert size(sentence.text) > max_size or any(
            x.start <= sentence.start and sentence.end <= x.end for x in chunks
        )


@pytest.mark.parametrize(
    "heading", ["Article 2\nFees\n\n", "2. Agency Fees\n\n", "§ 2 Gebühren\n", "2.1 Agency Fees. "]
)
def test_a_heading_opens_its_chunk(heading):
    assert texts(f"{RENT}\n\n{heading}{FEES} {KEYS}", 80) == [RENT, f"{heading}{FEES} {KEYS}"]


@pytest.mark.parametrize("citation", ["See Fed. R. Civ. P. 56(a).", "Roe v. Doe, 410 U. S. 113 (1973).", "Id. at 12."])
def test_a_citation_stays_with_its_sentence(citation):
    assert texts(f"{RENT} {FEES} {citation}", 60) == [RENT, f"{FEES} {citation}"]


def test_a_long_sentence_is_cut_at_a_clause_and_then_at_a_word():
    text = (
        "The tenant pays the rent each month; the agent, who holds the keys and the papers of the house, takes a fee."
    )
    assert texts(text, 50) == [
        "The tenant pays the rent each month;",
        "the agent,",
        "who holds the keys and the papers of the house,",
        "takes a fee.",
    ]
    assert texts(RENT, 16) == ["The tenant pays", "the rent."]


def test_overlap_counts_sentences_and_gives_way():
    text = f"{RENT} {FEES} {KEYS}"
    assert texts(text, 60, overlap=1) == texts(text, 60, overlap=5) == [f"{RENT} {FEES}", f"{FEES} {KEYS}"]
    assert texts(text, 30, overlap=1) == [RENT, FEES, KEYS]


def test_the_work_of_measuring_is_linear():
    def measured(text):
        lengths = []
        lexspan.chunk(text, max_size=200, size=lambda piece: lengths.append(len(piece)) or len(piece), overlap=1)
        return sum(lengths)

    for piece in RENT + " ", "word ", "x":
        assert measured(piece * 10_000) < 12 * measured(piece * 1000)


@pytest.mark.parametrize("options", [{"max_size": 0}, {"max_size": 2.5}, {"overlap": -1}, {"size": "bert"}])
def test_bad_options(options):
    with pytest.raises(lexspan.LexspanError, match=next(iter(options))):
        lexspan.chunk(RENT, **options)


def test_the_command_counts_tokens_as_the_model_will(in_process, tmp_path, mini_lm):
    from transformers import AutoTokenizer

    (tmp_path / "a.txt").write_text(f"{RENT} Mietpreisbremse. " * 100)
    result = json.loads(in_process("chunk", "a.txt", "--max-size", 200, "--tokenizer", mini_lm, "--format", "jsonl"))
    sizes = list(map(len, AutoTokenizer.from_pretrained(mini_lm)([span["text"] for span in result["spans"]]).input_ids))
    assert 190 < max(sizes) <= 200
    assert "no usable tokenizer.json" in in_process("chunk", "a.txt", "--max-size", 9, "--tokenizer", ".", fails=True)
