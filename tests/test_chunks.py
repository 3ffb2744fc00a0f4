import json
import pickle
import re
from itertools import pairwise
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspan

MODELS = Path(__file__).with_name("models")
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
    for sentence in [] if lexspan.outline(text) else lexspan.split(text):  # a heading may take part of a sentence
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


ACT = """CHAPTER I
General

Article 1
Scope

1. This Act applies to every lease of a dwelling.

2. It does not apply to:

(a) a room in a hotel or a guest house;

(b) a bed in a hospital or a care home;

(c) a cabin on a ship.

Article 2
Rent

The rent is due monthly.

Article 3
Keys

The owner keeps a key."""


def test_chunks_follow_the_tree_and_are_cited():
    chunks = lexspan.chunk(ACT, 110)
    assert [(chunk.citation, chunk.text[:3], chunk.text[-5:]) for chunk in chunks] == [
        ("Article 1(1)", "CHA", "ling."),
        ("Article 1(2)", "2. ", "home;"),
        ("Article 1(2)(c)", "(c)", "ship."),
        ("Article 2 – Article 3", "Art", " key."),
    ]
    assert chunks[2].path == ["CHAPTER I General", "Article 1 Scope", "2.", "(c)"]
    assert chunks[2].context == "CHAPTER I General\nArticle 1 Scope\n2. It does not apply to:"
    assert "Article 1(2)(b)–(c)" in [chunk.citation for chunk in lexspan.chunk(ACT, 85)]
    assert pickle.loads(pickle.dumps(chunks)) == chunks
    assert lexspan.Chunk(chunks[0].start, chunks[0].end, chunks[0].text) != chunks[0]


@given(st.integers(45, 300), st.sampled_from([len, uneven]), st.integers(0, 2), st.booleans())
def test_no_chunk_leaves_the_middle_of_a_unit_or_ends_in_a_heading(max_size, size, overlap, count_context):
    for chunk in lexspan.chunk(ACT, max_size, size=size, overlap=overlap, count_context=count_context):
        assert not any(unit.start < chunk.start < unit.end < chunk.end for unit in lexspan.outline(ACT))
        assert not chunk.text.endswith(("General", "Scope", "Rent", "Keys", "Article 2"))
        assert size(f"{chunk.context}\n{chunk.text}" if count_context and chunk.context else chunk.text) <= max_size


def test_a_table_is_cut_between_rows_under_its_header():
    rows = [f"| Flat {number}. Top floor. | {number}00 |" for number in range(9)]
    chunks = lexspan.chunk("\n".join(["| Flat | Rent |", *rows]), 80)
    assert all(chunk.text[0] == chunk.text[-1] == "|" and chunk.kind == "table" for chunk in chunks)
    assert {chunk.context for chunk in chunks[1:]} == {"| Flat | Rent |"}


@pytest.mark.parametrize(
    ("name", "table", "row"),
    [("a.md", "{}\n", "| {} | {} |\n"), ("a.html", "<table>{}</table>", "<tr><td>{}<td>{}")],
)
def test_each_of_two_adjacent_tables_has_its_own_header(name, table, row, tmp_path):
    tables = [
        [(thing, "Rent"), ("---", "---"), *((f"{thing} {n}", f"{n}00") for n in range(9))] for thing in ("Flat", "Shop")
    ]
    (tmp_path / name).write_text("".join(table.format("".join(row.format(*x) for x in rows)) for rows in tables))
    chunks = lexspan.chunk(lexspan.read(tmp_path / name), 50)
    pairs = {tuple(re.findall("Flat|Shop", f"{x.context} {x.text}")[:2]) for x in chunks if x.context}
    assert pairs == {("Flat", "Flat"), ("Shop", "Shop")}


def test_a_table_of_contents_is_marked_and_kept_apart():
    contents = "Article 1 Scope ........ 2\nArticle 2 Rent ........ 3\nArticle 3 Keys ........ 4"
    assert [(x.kind, x.text) for x in lexspan.chunk(f"{contents}\n\n{ACT}", 1000)] == [
        ("contents", contents),
        ("text", ACT),
    ]


def test_a_text_is_measured_about_once():
    lengths, text = [], "\n\n".join(f"Article {n}\n\n{f'{RENT} {FEES} ' * (n % 9 + 1)}" for n in range(1, 200))
    lexspan.chunk(text, 64, size=lambda piece: lengths.append(len(piece)) or len(piece.split()))
    assert sum(lengths) < 1.5 * len(text)


def test_a_loaded_model_chunks():
    model = lexspan.load(MODELS / "bundled-format-1")
    assert [chunk.citation for chunk in model.chunk(ACT, 110)] == [chunk.citation for chunk in lexspan.chunk(ACT, 110)]


def test_a_highlight_is_cited():
    text = "Article 1\n\nNothing.\n\nArticle 2\n\nIt says so. the fee follows article 4 the rent is due"
    found = pickle.loads(pickle.dumps(lexspan.load(MODELS / "evidence-default-format-1").highlight(text, "money")))
    assert found[-1].citation == "Article 2"


def test_rows_have_ids_that_outlast_an_edit(in_process, write_jsonl):
    def rows(text):
        write_jsonl("a.jsonl", [{"id": "act", "kind": "law", "text": text}])
        return list(map(json.loads, in_process("chunk", "a.jsonl", "--max-size", 110, "--rows").splitlines()))

    before, after = rows(ACT), rows(ACT.replace("every lease", "any lease"))
    assert [a["id"] == b["id"] for a, b in zip(before, after, strict=True)] == [False, True, True, True]
    assert {"document_id": "act", "document_kind": "law", "citation": "Article 1(2)(c)"}.items() <= before[2].items()
    in_process("chunk", "a.jsonl", "--max-size", 110, "--rows", "-o", "rows.parquet")
    assert pq.read_table("rows.parquet").to_pylist() == after


def test_the_outline_command(in_process, tmp_path):
    (tmp_path / "a.txt").write_text(ACT)
    assert "\n    Article 2 Rent\n" in in_process("outline", "a.txt")
    units = json.loads(in_process("outline", "a.txt", "--format", "jsonl"))["units"]
    assert [units[unit["parent"]]["number"] for unit in units if unit["citation"] == "Article 1(2)(c)"] == ["2."]
    report = in_process("outline", "a.txt", "--format", "html")
    assert re.findall('href="#(.*?)"', report) == re.findall('<p id="(.*?)"', report) != []


@pytest.mark.parametrize("headings", ["# Terms\n\n## Rent\n\n", "# Lease\n\n## Terms\n\n### Rent\n\n"])
def test_stacked_headings_over_a_long_body_are_chunked(headings):
    first, second = lexspan.chunk(headings + " ".join([RENT] * 50), max_size=1000)
    assert first.text.startswith(headings)
    assert first.path[-2:] == second.path[-2:] == ["Terms", "Rent"]
    assert first.citation is second.citation is None


def test_an_endless_heading_is_not_repeated():
    last = lexspan.chunk(f"# {'Rent and fees ' * 1000}\n\n{f'{RENT} ' * 50}", 200)[-1]
    assert (last.path, last.context) == ([], "")


def test_the_rest_of_a_sentence_has_its_opening_words_as_context():
    chunks = lexspan.chunk("The  tenant\npays " + "the rent and " * 50 + "the fees.", 300)
    assert chunks[-1].context == "The tenant pays " + "the rent and " * 14 + "…"


@pytest.mark.parametrize("signal", ["See", "Vgl.", "Voir", "Véase", "Vedi", "Vide"])
def test_each_language_has_signals_of_a_citation(signal):
    citation = f"{signal} the ruling on that."
    assert texts(f"{RENT} {FEES} {citation}", 60) == [RENT, f"{FEES} {citation}"]


def test_a_sentence_in_any_alphabet_is_no_citation():
    last = "Żądanie zwrotu części czynszu może złożyć każdy z art. 5."
    assert texts(f"{RENT} {FEES} {last}", 90) == [f"{RENT} {FEES}", last]


def test_a_size_beyond_any_text_gives_one_chunk():
    assert texts(RENT, 10**30) == texts(RENT, 10**30, size=uneven, overlap=10**30) == [RENT]


def test_a_long_text_is_written_whole(in_process, write_jsonl):
    """Its result is encoded in pieces."""
    text = f'{RENT} “Rent” is "€5" \\ 😞\ud800.\n\n' * 25_000
    write_jsonl("a.jsonl", [{"id": "long", "tags": [1], "text": text}, {"id": "short", "text": RENT}])
    expected = [(chunk.start, chunk.text) for chunk in lexspan.chunk(text, 900)]
    in_process("chunk", "a.jsonl", "--max-size", 900, "-o", "out.jsonl")
    long, short = map(json.loads, Path("out.jsonl").read_bytes().splitlines())
    assert (long["text"], long["tags"], short["text"]) == (text, [1], RENT)
    assert [(span["start"], span["text"]) for span in long["spans"]] == expected
    *rows, _ = map(json.loads, in_process("chunk", "a.jsonl", "--max-size", 900, "--rows").splitlines())
    assert [(row["start"], row["text"]) for row in rows] == expected
    assert len({row["id"] for row in rows}) == len(rows)
