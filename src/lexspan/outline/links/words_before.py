"""Tells whose unit a citation names by the words before it: "Code Section 409A", "set out above in paragraph 12"."""

import re
from itertools import pairwise

from lexspan.outline.links.grammar import Grammar
from lexspan.outline.links.instruments import Instruments, Whose, has_figure
from lexspan.outline.links.mentions import Mention

REACH = 70  # characters
LONGEST_ABBREVIATION = 9  # of an act's name, such as "Jsznytv."
POSSESSIVE = re.compile(r"['’]s\Z")
LONGEST_NAME = 6  # words
ONE_WORD = re.compile(r"(?:\w+\.){2,}\w?|[^\W\d][\w-]*")  # "U.S.C." is one, and "ACME." ends a sentence


def whose_before(instruments: Instruments, mention: Mention) -> Whose:
    text, grammar, start, first = instruments.text, instruments.grammar, mention.start, mention.cited[0].path[0]
    words = text[max(start - REACH, mention.earliest) : start].rpartition("\n\n")[2].split()
    if words and "asides" in grammar.roles(words[-1]):
        words.pop()
    if not words or first.pointer == "this":
        return ""
    if "about" in grammar.words and ends_with_subject(grammar, words):
        return "other"
    is_ordinary = words[-1].isalpha() and words[-1].islower() and "instruments" not in grammar.roles(words[-1])
    if (place := place_before(grammar, words)) or is_ordinary:
        return place
    has_comma = words[-1].endswith(",")
    if words[-1].startswith("(") and not words[-1].strip("(").istitle() and not words[-1].endswith(")"):
        words, has_comma = words[:-1], True  # "the Act (see section 5)"
    has_number = bool(words) and has_figure(words[-1])
    if has_number and words[-1].endswith((".", ";")):
        return ""
    if has_number and has_comma and (text[start] == "§" or text.startswith(".", start + len(first.label))):
        return "other"  # a note of history: "1995, c. 1, s. 11"
    while has_number and words and is_part_of_number(grammar, words[-1]):
        words.pop()
    if not (words and (word := POSSESSIVE.sub("", words[-1].strip("(,")))):
        return ""
    before, is_apart = "".join(words[-2:-1]), has_comma and not has_number
    if word.istitle() and word.isalpha() and goes_on_with_name(instruments, words[:-1]):
        return "other"
    if "instruments" in grammar.roles(word) and (not word.endswith(".") or has_number or len(word) < 5):
        if "this" in grammar.roles(before):
            return "other" if instruments.is_judgment else "own"
        return "" if is_apart and (word.islower() or instruments.is_own_agreement(word, before)) else "other"
    if "number_first" in grammar.words and word.istitle() and word.endswith((".", ".)")):
        return "other" if len(word) <= LONGEST_ABBREVIATION else ""  # "Nkt. 7. §"
    if not (instruments.is_acronym(word, mention) and ONE_WORD.fullmatch(word)):
        return ""
    is_heading = "\n" in text[start - 3 : start] and word.isupper() and "." not in word
    return "" if is_heading or (is_apart and first.kind not in ("article", "§")) else "other"


def is_part_of_number(grammar: Grammar, word: str) -> bool:
    """As each word but the first of "Regulation (EU) No 575/2013" and of "loi du 29 juillet 1965" is."""
    is_listed = not grammar.roles(word).isdisjoint(("number_signs", "of", "measures"))
    return is_listed or has_figure(word) or (word.isupper() and word[0] == "(")


def ends_with_subject(grammar: Grammar, words: list[str]) -> bool:
    """Whether the last words are a name that ends in what the instrument is about: "lov om planlægning"."""
    for before, word in reversed(list(pairwise(words[-LONGEST_NAME:]))):
        roles = grammar.roles(word)
        if "about" in roles:
            return word != words[-1] and "instruments" in grammar.roles(before)
        if word[-1] in ",;:)" or (word[-1] == "." and word.count(".") == 1) or roles & {"common", "and", "this"}:
            break
    return False


def goes_on_with_name(instruments: Instruments, words: list[str]) -> bool:
    """Whether a word with a capital after these belongs to an instrument's name, as in "Code of Civil Procedure"."""
    for word in (own.lstrip("(") for own in reversed(words[-4:])):
        roles = instruments.grammar.roles(word)
        if not (word.isalpha() and (word.istitle() or "of" in roles)):
            break
        if "instruments" in roles:
            return not instruments.is_own_agreement(word)
    return False


def place_before(grammar: Grammar, words: list[str]) -> Whose:
    """As in "set out above in paragraph 12" and "(above, paragraph 12)".

    Not as in "Roe, above, paragraph 12", "the court below at paragraph 12" or "as noted above, paragraph 12 says".
    """
    if len(words) > 1 and (words[-1].startswith("(") or "in" in grammar.roles(words[-1])):
        words = words if grammar.first_role(words[-1].strip("(,"), ("above", "below")) else words[:-1]
    word, before = words[-1], "".join(words[-2:-1])
    if not (place := grammar.first_role(word.strip("(,"), ("above", "below"))):
        return ""
    follows_name = before.istitle() and before[-1] not in ".:;"
    is_other = follows_name or "other" in grammar.roles(f"{before} {word.rstrip(',')}")
    ends_phrase = word.endswith(",") and not (word.startswith("(") or before.endswith((":", ";", ",", ".")))
    if (is_other or ends_phrase) and "see" not in grammar.roles(before.lstrip("(")):
        return ""
    return "above" if place == "above" else "below"
