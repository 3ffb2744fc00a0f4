"""Sets labelled text in other layouts, so that the model leans on no one corpus's typesetting."""

import re
from collections.abc import Callable
from itertools import pairwise
from random import Random

from lexspan.sentences.corpus import Labelled

# Sentences, each with the white space that follows it.
Passage = list[tuple[str, str]]
Change = Callable[[Passage, Random], Passage]

WRAP = re.compile(r"(?<=[^\s:;])[^\S\n]*\n[^\S\n]*(?=\S)(?!\S{1,4}[.)]\s)")
MARKER = re.compile(r"(?:Art\w*\.? )?\(?(\d{1,3})\.?[.)º°]")
STOP = re.compile(r"""[^\W\d]{2}[)"”»]?[.?!][)"”»]?\Z""")


def passage_of(document: Labelled) -> Passage:
    """A document as sentences and gaps. Text outside every span becomes a sentence too, as a splitter drops nothing."""
    text = document.text
    edges = sorted({0, len(text), *(edge for span in document.spans for edge in span)})
    passage: Passage = []
    for piece in (text[start:end] for start, end in pairwise(edges)):
        sentence = piece.strip()
        lead, _, trail = piece.partition(sentence) if sentence else (piece, "", "")
        if passage:
            passage[-1] = (passage[-1][0], passage[-1][1] + lead)
        if sentence:
            passage.append((sentence, trail))
    return passage


def unwrap(passage: Passage, random: Random) -> Passage:
    return [(WRAP.sub(" ", sentence), gap) for sentence, gap in passage]


def respace(passage: Passage, random: Random) -> Passage:
    """Changes the white space between sentences and between paragraphs."""
    within = random.choice([" ", " ", " ", "  ", "\n"])
    between = random.choice(["\n", "\n", "\n\n", "\n\n", "\n    ", "\n\n\t"])
    return [(sentence, between if "\n" in gap else gap and within) for sentence, gap in passage]


def run_on(passage: Passage, random: Random) -> Passage:
    """Joins paragraphs with a space wherever punctuation still shows the sentence's end."""
    return [(sentence, " " if STOP.search(sentence[-6:]) else gap) for sentence, gap in passage]


def add_footnotes(passage: Passage, random: Random) -> Passage:
    style = random.choice(["{}", "{}", "[{}]", "²", "¹³"])
    return [
        (sentence + style.format(random.randint(1, 130)), gap)
        if len(sentence) > 30 and STOP.search(sentence[-6:]) and random.random() < 0.3
        else (sentence, gap)
        for sentence, gap in passage
    ]


def drop_spaces(passage: Passage, random: Random) -> Passage:
    """Removes spaces after periods, whether or not those end a sentence."""
    return [
        (sentence.replace(". ", "."), "" if gap == " " and sentence.endswith(".") else gap)
        if random.random() < 0.3
        else (sentence, gap)
        for sentence, gap in passage
    ]


def restyle_markers(passage: Passage, random: Random) -> Passage:
    """Rewrites markers that are sentences of their own, such as "1.", in another style such as "Art. 1º"."""
    title = random.choice(["", "", "§ ", "§ ", "Art. ", "Art. "])
    style = title + random.choice(["{}", "{}.", "{})", "{}º", "{}°"]) + random.choice(["", "", "", " -", " -", " –"])
    return [
        (style.format(match[1]), gap if random.random() < 0.2 else " ")
        if (match := MARKER.fullmatch(sentence)) and gap
        else (sentence, gap)
        for sentence, gap in passage
    ]


def recase(passage: Passage, random: Random) -> Passage:
    case = random.choice([str.lower, str.lower, str.upper])
    return [(case(sentence), gap) for sentence, gap in passage]


def rewrap(passage: Passage, random: Random) -> Passage:
    """Wraps the lines at a new width, perhaps indented or double-spaced."""
    width = random.randint(28, 110)
    wrap = random.choice(["\n"] * 8 + [" \n", "\n  ", "\n\n"])
    wrapped, column = [], 0
    for sentence, gap in unwrap(passage, random):
        wrapped.append([*re.split(r"(\s+)", sentence), gap.replace("\n", "\n\n") if wrap == "\n\n" else gap])
    places = [(pieces, i) for pieces in wrapped for i in range(0, len(pieces), 2)]
    for (pieces, i), (next_pieces, j) in pairwise(places):
        column += len(pieces[i]) + len(pieces[i + 1])
        if "\n" in pieces[i + 1]:
            column = 0
        elif pieces[i + 1] and column + len(next_pieces[j]) > width + random.randint(-3, 3):
            pieces[i + 1], column = wrap, 0
    return [("".join(pieces[:-1]), pieces[-1]) for pieces in wrapped]


CHANGES: list[tuple[float, Change]] = [
    (0.6, unwrap),
    (0.5, respace),
    (0.2, run_on),
    (0.3, restyle_markers),
    (0.06, add_footnotes),
    (0.04, drop_spaces),
    (0.1, recase),
    (0.3, rewrap),
]
