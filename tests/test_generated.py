"""Every job ends and keeps its promises, on documents made of headings, lists, tables, quotations and footnotes."""

import re
import signal
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
from generated import FORMATS, random_parts, words_of

import lexspan
from lexspan.outline.places import Places
from lexspan.outline.tree.units import outline_of

DOCUMENTS = 120  # of each format
ENDLESS = 10  # CPU seconds, for work that takes a fiftieth of one
SIZINGS = [
    {"max_size": 60},
    {"max_size": 200},
    {"max_size": 512},
    {"max_size": 2000},
    {"max_size": 300, "overlap": 2},
    {"max_size": 150, "count_context": True},
    {"max_size": 40, "size": lambda text: len(text.split()), "overlap": 1, "count_context": True},
]


@pytest.fixture
def watchdog():
    """Each call gives the work after it a time to end in. An endless loop then fails, and shows its input."""

    def give_up(*_):
        raise TimeoutError("it does not end")

    if not hasattr(signal, "setitimer"):
        pytest.skip("this system has no CPU timer")
    signal.signal(signal.SIGVTALRM, give_up)
    yield lambda: signal.setitimer(signal.ITIMER_VIRTUAL, ENDLESS)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)


@pytest.mark.parametrize("form", FORMATS)
def test_every_job_ends_and_keeps_its_promises(form, watchdog):
    highlighter = lexspan.load(Path(__file__).with_name("models") / "evidence-default-format-1")
    for seed in range(DOCUMENTS):
        watchdog()
        parts = random_parts(Random(seed))
        try:
            document = lexspan.read(FORMATS[form](parts))
            assert not words_of(parts) - words_of(document.text)
            check_blocks(document)
            check_sentences(document)
            check_outline(document)
            check_places(document)
            for options in SIZINGS:
                check_chunks(document, **options)
            for clause in lexspan.clauses(document, threshold=0.05):
                check_highlights(document, clause.highlights)
            if seed % 10 == 0:  # this model is slow
                check_highlights(document, highlighter.highlight(document, "money"))
        except Exception as error:
            error.add_note(f"seed {seed}: {parts}")
            raise


def check_blocks(document):
    assert are_apart(document.blocks)
    assert covers(document.blocks, document.text)


def check_sentences(document):
    for convention in "reading", "corpus":
        sentences = lexspan.split(document, convention=convention)
        assert are_slices(sentences, document.text)
        assert are_apart(sentences)
        assert covers(sentences, document.text)


def check_outline(document):
    units = lexspan.outline(document)
    assert are_slices(units, document.text)
    assert are_apart([unit for unit in units if not unit.parent])
    for unit in units:
        assert are_apart(unit.children)
        assert all(
            child.parent is unit and unit.start <= child.start < child.end <= unit.end for child in unit.children
        )


def check_chunks(document, max_size, size=len, overlap=0, count_context=False):
    chunks = lexspan.chunk(document, max_size, size=size, overlap=overlap, count_context=count_context)
    assert are_slices(chunks, document.text)
    assert covers(chunks, document.text)
    assert overlap or are_apart(chunks)
    units = lexspan.outline(document)
    notes_start = min(
        (block.start for block in document.blocks if block.kind == "footnote"), default=len(document.text)
    )
    for chunk in chunks:
        assert size(f"{chunk.context}\n{chunk.text}" if count_context and chunk.context else chunk.text) <= max_size
        assert not any(unit.start < chunk.start < unit.end < chunk.end for unit in units)
        assert chunk.end <= notes_start or (chunk.start >= notes_start and chunk.kind == "footnotes")
        assert is_cited_rightly(chunk, units)


def check_places(document):
    """A highlight could be any run of sentences."""
    sentences, units, places = lexspan.split(document), lexspan.outline(document), Places(outline_of(document))
    for first, last in [*pairwise(sentences), *zip(sentences, sentences[4:], strict=False)]:
        citation = places.of(first.start, last.end).citation
        assert is_cited_rightly(lexspan.Chunk(first.start, last.end, "", citation=citation), units)


def check_highlights(document, highlights):
    assert are_slices(highlights, document.text)
    assert are_apart(sorted(highlights, key=lambda highlight: highlight.start))
    units = lexspan.outline(document)
    assert all(is_cited_rightly(highlight, units) for highlight in highlights)


def are_slices(spans, text):
    return all(span.text and span.text == text[span.start : span.end] == span.text.strip() for span in spans)


def are_apart(spans):
    return all(a.end <= b.start for a, b in pairwise(spans))


def covers(spans, text):
    """Whether they are in order, with only white space outside them."""
    gaps = zip([0, *(span.end for span in spans)], [*(span.start for span in spans), len(text)], strict=True)
    is_ordered = all(a.start < b.start and a.end < b.end for a, b in pairwise(spans))
    return is_ordered and not any(text[start:end].strip() for start, end in gaps)


def is_cited_rightly(span, units):
    """Whether its citation, if it has one, names a unit that it touches, or a range of such units."""
    touched = {unit.citation for unit in units if unit.citation and touches(span, unit)}
    if not span.citation or span.citation in touched:
        return True
    first, *_, last = re.split(" – |–", span.citation)
    return first in touched and any(citation.endswith(last) for citation in touched)


def touches(span, unit):
    """A unit's heading may stand on the line above it."""
    above = len(unit.heading) + 8 if unit.heading else 0
    return unit.start - above < span.end and span.start < unit.end
