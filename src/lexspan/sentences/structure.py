"""Tells headings and citations from other sentences, and so how good a place each gap is to cut a text."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import pairwise

from lexspan.core.span import Span

LONGEST_HEADING = 150  # characters
LONGEST_RUN_IN = 10  # words of a heading that ends in a period, as in "6.4 Force Majeure."
LONGEST_CITATION = 600
BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
STOP = re.compile(r"""([.?!;,]["'”’»«“)\]]*\d{0,2}|[;,] (and|or|und|oder|et|ou|[yoe]))\Z""")
ITEM = re.compile(r"[-–—•*·]\s|\(?([a-z]{1,2}|[ivx]+)\)|\(\d+\)|\d+\)")
DIVISION = re.compile(
    r"#+ |(§+|Art\.|Sec\.|(Art[ií]c[ou]lo|Artigo|Article|Artikel|Section|Clause|Cl[aá]us[ou]la|ARTICLE|SECTION) )"
    r"\s*(\d[\w.-]*+[º°]?|[IVXL]+\b\.?)"
)
NUMBER = re.compile(r"(\d+(\.\d+)*\.?|[A-Z]\.|[IVX]+\.)(\s|\Z)")
SIGNAL = re.compile(
    r"\(?((But )?([Ss]ee|[Cc]f\.)|Accord\b|Compare .* with|E\.g\.|Id\.|Ibid|Pp?\. \d"
    r"|Vgl\.|Siehe|Ebd\.|Cfr\.|Voir|V[ée]ase|Vid\.|Vide|Vedi)(?!\w)"
)
PROSE = re.compile(r"(?<![\w.])[a-zß-ÿ]{3,}+(?![\w.])")


class Gap(IntEnum):
    """From the worst place to cut to the best."""

    BOUND = 0  # after a heading, or before a citation
    WORD = 1
    COMMA = 2
    CLAUSE = 3
    LEAD_IN = 4  # after a colon
    SENTENCE = 5
    PARAGRAPH = 6
    SECTION = 7


def gaps_before(text: str, sentences: Sequence[Span]) -> Iterator[Gap]:
    breaks = [2, *(len(BREAK.findall(text, a.end, b.start)) for a, b in pairwise(sentences)), 2]
    after_heading = after_colon = False
    for sentence, (before, after) in zip(sentences, pairwise(breaks), strict=False):
        heading = before > 0 and not (after_colon and before < 2) and is_heading(sentence.text, after > 0)
        if after_heading:
            yield Gap.BOUND
        elif after_colon:
            yield Gap.LEAD_IN
        elif heading or (before and opens_division(sentence.text)):
            yield Gap.SECTION
        elif is_citation(sentence.text, before > 0):
            yield Gap.BOUND
        else:
            yield Gap.PARAGRAPH if before else Gap.SENTENCE
        after_heading, after_colon = heading, sentence.text.endswith(":")


def is_heading(sentence: str, ends_line: bool) -> bool:
    """Of a sentence that starts a line."""
    if len(sentence) > LONGEST_HEADING or sentence[0].islower() or ITEM.match(sentence) or SIGNAL.match(sentence):
        return False
    if not STOP.search(sentence):
        return ends_line and (not sentence.endswith(":") or len(sentence.split()) <= 2)
    number = DIVISION.match(sentence) or NUMBER.match(sentence)
    title = sentence[number.end() if number else 0 :]
    words = title.split()
    is_title = len(words) <= LONGEST_RUN_IN and 3 * len(PROSE.findall(title)) <= len(words) and title[-1:] in "."
    return is_title and not re.search(r"\d", title) and (bool(number) or title.isupper())


def opens_division(sentence: str) -> bool:
    """As "Art. 5º Todos são iguais" does, and "Article 5 applies" does not."""
    return bool(
        (found := DIVISION.match(sentence)) and re.match(r"[\s.:–—-]+[A-ZÀ-Þ][a-zß-ÿ ]", sentence[found.end() :])
    )


def is_citation(sentence: str, starts_line: bool) -> bool:
    """It opens with a signal, stands in brackets, or has numbers and next to no prose."""
    if SIGNAL.match(sentence):
        return True
    if len(sentence) > LONGEST_CITATION or ITEM.match(sentence) or (starts_line and NUMBER.match(sentence)):
        return False
    if re.fullmatch(r"[(\[][^()]*(\([^()]*\)[^()]*)*[)\]]\.?", sentence):
        return True
    bare = sentence.partition(" (")[0]
    return bool(re.search(r"\d", bare)) and 5 * len(PROSE.findall(bare)) < len(bare.split()) and "." in sentence[:-1]
