"""Puts abbreviations, numbers and quotes into labelled sentences, where the corpora have too few."""

import re
from collections.abc import Callable
from random import Random

from lexspan.sentences.fast.layouts import Passage
from lexspan.sentences.fast.word_lists import Role, abbreviations_of, own_words, quotes_of
from lexspan.text.letters import CAPITAL, SMALL

SHARE = 0.03  # of sentences, for each change

# The places for a change.
LAST_PERIOD = re.compile(r"(?<=[^\W\d]{3})\.\Z")
SHORT_WORD = re.compile(rf"(?<= ){SMALL}{{2,6}}(?= )")
BEFORE_WORD = re.compile(rf"(?<={SMALL}{{2}}) (?=\w)")
BEFORE_BRACKET = re.compile(rf"(?<={SMALL}{{2}}) (?=\()")
BEFORE_NAME_OR_NUMBER = re.compile(rf"(?<={SMALL}{{2}}) (?={CAPITAL}{SMALL}|\d)")

OMISSIONS = [" ... ", " ... ", " . . . ", " … ", " [...] ", " (...) "]
QUOTES = ['"{}"', "“{}”", "„{}“", "«{}»", "« {} »", "« {} »", "'{}'"]
ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIV", "XX", "XXIII"]
STOPS = ["?", "?", "?", " ?", "!", " !", "??", "?!"]


class Rewording:
    """Changes a few sentences at random.

    Each stays one sentence, but for those that become a question and an answer.
    """

    def __init__(self, lang: str | None, random: Random) -> None:
        self.random = random
        self.listed = abbreviations_of(lang, reading=False)
        self.changes: list[Callable[[str], str]] = [self.end_in_number, self.ask, self.quote, self.omit_words]
        if self.listed[Role.LEADING]:
            self.changes += [self.end_in_abbreviation] * 2
            self.changes += [self.insert_closing, self.insert_leading, self.start_with_leading]
        self.quotes = QUOTES + quotes_of(lang)
        self.before_ordinal = own_words("before_ordinal", lang)
        if self.before_ordinal:
            self.changes.append(self.insert_ordinal)

    def apply(self, passage: Passage) -> Passage:
        reworded = []
        for sentence, gap in passage:
            reworded += self.reword(sentence, gap, int(self.random.random() / SHARE))
        return reworded

    def reword(self, sentence: str, gap: str, choice: int) -> Passage:
        if choice == len(self.changes):
            return self.ask_and_answer(sentence, gap)
        return [(self.changes[choice](sentence) if choice < len(self.changes) else sentence, gap)]

    def ask_and_answer(self, sentence: str, gap: str) -> Passage:
        """As in "Was it paid? Yes.", so that a sentence of one word is not taken for an abbreviation."""
        if not (LAST_PERIOD.search(sentence) and (words := SHORT_WORD.findall(sentence))):
            return [(sentence, gap)]
        return [(self.ask(sentence), " "), (self.random.choice(words).capitalize() + ".", gap)]

    def end_in_abbreviation(self, sentence: str) -> str:
        """As in "Smith Ltd." and "Smith & Co. KG."."""
        acronym = "".join(self.random.choices("ABCGHKLOPS", k=self.random.randint(2, 3)))
        ending = self.pick(Role.CLOSING) + self.perhaps(f" {acronym}.", 0.2)
        return self.put(sentence, LAST_PERIOD, f" {ending}")

    def insert_closing(self, sentence: str) -> str:
        places = BEFORE_BRACKET if BEFORE_BRACKET.search(sentence) else BEFORE_WORD
        return self.put(sentence, places, f" {self.pick(Role.CLOSING)} ")

    def insert_leading(self, sentence: str) -> str:
        number = self.perhaps(f" {self.random.choice(ROMAN)},", 0.1)
        return self.put(sentence, BEFORE_NAME_OR_NUMBER, f" {self.pick(Role.LEADING)}{number} ")

    def start_with_leading(self, sentence: str) -> str:
        fits = len(sentence) > 40 and sentence[:2].istitle()
        return f"{self.pick(Role.LEADING).capitalize()} {sentence}" if fits else sentence

    def end_in_number(self, sentence: str) -> str:
        """As in "Exhibit A." and "by 1.03.2020."."""
        day, month, year = (self.random.randint(*limits) for limits in [(1, 31), (1, 12), (1950, 2050)])
        ending = self.random.choice([self.random.choice("ABCD"), year, f"{day}.{month}", f"{day}.{month:02}.{year}"])
        return self.put(sentence, LAST_PERIOD, f" {ending}.")

    def insert_ordinal(self, sentence: str) -> str:
        """As in "der 3. Senat"."""
        after_word = "|".join(rf"(?<=\b{re.escape(word)})" for word in self.before_ordinal)
        ordinal = self.random.choice([self.random.choice(ROMAN), self.random.randint(1, 40)])
        return self.put(sentence, re.compile(f"(?:{after_word}) (?={CAPITAL}{SMALL})"), f" {ordinal}. ")

    def ask(self, sentence: str) -> str:
        return self.put(sentence, LAST_PERIOD, self.random.choice(STOPS))

    def quote(self, sentence: str) -> str:
        return self.random.choice(self.quotes).format(sentence) if LAST_PERIOD.search(sentence) else sentence

    def omit_words(self, sentence: str) -> str:
        """Inserts an ellipsis, mostly inside a quotation."""
        shortened = self.put(sentence, BEFORE_NAME_OR_NUMBER, self.random.choice(OMISSIONS))
        return self.put(shortened[:30], BEFORE_WORD, ' "') + shortened[30:].replace(",", '",', 1)

    def perhaps(self, piece: str, chance: float) -> str:
        return piece if self.random.random() < chance else ""

    def pick(self, role: Role) -> str:
        word = self.random.choice(self.listed[role])
        return word.replace(".", ". ").rstrip() if self.random.random() < 0.2 else word

    def put(self, sentence: str, places: re.Pattern[str], words: str) -> str:
        """Replaces one random match of `places` with the words. A sentence with no match is returned as it is."""
        if not (matches := list(places.finditer(sentence))):
            return sentence
        match = self.random.choice(matches)
        return sentence[: match.start()] + words + sentence[match.end() :]
