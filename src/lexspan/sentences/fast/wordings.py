"""Puts abbreviations and ordinals into labelled sentences, in places where the corpora have too few."""

import re
from random import Random

from lexspan.sentences.fast.layouts import Passage
from lexspan.sentences.fast.word_lists import Role, abbreviations_of

SHARE = 0.03  # of sentences, for each change
LAST_PERIOD = re.compile(r"(?<=[^\W\d]{3})\.\Z")
INNER_SPACE = re.compile(r"(?<=[a-z]{2}) (?=\w)")
BEFORE_NAME_OR_NUMBER = re.compile(r"(?<=[a-z]{2}) (?=[A-Z][a-z]|\d)")
AFTER_GERMAN_ARTICLE = re.compile(r"(?:(?<=\b[Dd](?:er|ie|as|e[mns]))|(?<=\b[IiAa]m)) (?=[A-ZÄÖÜ][a-z])")
ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIV", "XX"]


def reword(passage: Passage, lang: str | None, random: Random) -> Passage:
    listed = abbreviations_of(lang)

    def pick(role: Role) -> str:
        word = random.choice(listed[role])
        return word.replace(".", ". ").rstrip() if random.random() < 0.2 else word

    def change(sentence: str) -> str:
        match int(random.random() / SHARE):
            case 0:  # as in "Smith Ltd." and "Smith & Co. KG."
                acronym = "".join(random.choices("ABCGHKLOPS", k=random.randint(2, 3))) + "."
                ending = random.choice([[pick(Role.CLOSING)]] * 4 + [[pick(Role.CLOSING), acronym]])
                return put(sentence, LAST_PERIOD, " " + " ".join(ending), random)
            case 1:
                return put(sentence, INNER_SPACE, f" {pick(Role.CLOSING)} ", random)
            case 2:
                return put(sentence, BEFORE_NAME_OR_NUMBER, f" {pick(Role.LEADING)} ", random)
            case 3 if lang == "de":
                ordinal = random.choice([random.choice(ROMAN), random.randint(1, 40)])
                return put(sentence, AFTER_GERMAN_ARTICLE, f" {ordinal}. ", random)
        return sentence

    return [(change(sentence), gap) for sentence, gap in passage] if listed[Role.LEADING] else passage


def put(sentence: str, places: re.Pattern[str], words: str, random: Random) -> str:
    """The sentence with the words in place of one match, if it has any."""
    if not (matches := list(places.finditer(sentence))):
        return sentence
    match = random.choice(matches)
    return sentence[: match.start()] + words + sentence[match.end() :]
