"""More rewordings, for the reading convention: the ends and false ends that contracts and judgments have."""

import re
from random import Random

from lexspan.languages.data import training_words
from lexspan.sentences.fast.layouts import Passage
from lexspan.sentences.fast.word_lists import Role, abbreviations_of, own_words
from lexspan.sentences.fast.wordings import BEFORE_WORD, LAST_PERIOD, SHARE, SHORT_WORD, STOPS, Rewording
from lexspan.text.letters import CAPITAL, SMALL, pattern_of

BEFORE_SMALL_WORD = re.compile(rf"(?<={SMALL}{{2}}) (?={SMALL})")
OPENING = re.compile(rf"{CAPITAL}[\w ,']* [^\W\d]{{4,}}(?= )")
ARTICLE = re.compile(rf"{pattern_of(training_words('opening_articles'))} (?=[^\W\d]{{4}})")
NOUN = rf"[A-Z{''.join(training_words('noun_initials'))}][a-z]{{3}}"
ARTICLE_AND_NOUN = re.compile(rf" {pattern_of(training_words('inner_articles'))} (?={NOUN})")
COMPANIES = training_words("companies")
DOUBTFUL_END = re.compile(rf"(?:(?:[\dA-Z.]|\b\w{{1,3}})\.|{pattern_of(COMPANIES)})\Z")
CAPITALS = "ABCDEFGHXYZ"


class ReadingRewording(Rewording):
    def __init__(self, lang: str | None, random: Random) -> None:
        super().__init__(lang, random)
        self.listed = abbreviations_of(lang, reading=True)
        self.references = own_words("references", lang) or ["§"]
        self.before_figure, self.before_year = own_words("before_figure", lang), own_words("before_year", lang)
        self.before_vowel = next(iter(own_words("before_vowel", lang)), "")
        self.initialisms = [word for word in self.listed[Role.CLOSING] if word.count(".") == 2] or COMPANIES
        # Where "9." is also an ordinal, it takes more examples to learn that it can end a sentence.
        self.changes += [self.end_in_reference] * (4 if self.before_ordinal else 2)
        self.changes += [self.end_in_name, self.end_in_name, self.insert_reference, self.insert_quotation]
        self.changes += [self.insert_name, self.shout]
        if self.listed[Role.LEADING]:
            self.changes.append(self.insert_closing)

    def reword(self, sentence: str, gap: str, choice: int) -> Passage:
        if choice <= len(self.changes) and self.random.random() < 0.4:
            sentence = self.shorten(sentence)
        return super().reword(sentence, gap, choice)

    def apply(self, passage: Passage) -> Passage:
        """Rewords the passage.

        After an ambiguous end, such as "Inc.", the next sentence often gets an ambiguous start.
        """
        reworded = super().apply(passage)
        for index in range(1, len(reworded)):
            is_doubtful = DOUBTFUL_END.search(reworded[index - 1][0][-6:])
            if self.random.random() < (0.6 if is_doubtful else SHARE):
                reworded[index] = (self.open_otherwise(reworded[index][0]), reworded[index][1])
        return reworded

    def open_otherwise(self, sentence: str) -> str:
        """Starts the sentence with an unusual word, or with a noun that could continue a name, as "Buyer" could."""
        if sentence[:2].istitle() and (words := SHORT_WORD.findall(sentence)) and self.random.random() < 0.25:
            return f"{self.random.choice(words).capitalize()} {sentence[0].lower()}{sentence[1:]}"
        if article := ARTICLE.match(sentence) or ARTICLE_AND_NOUN.search(sentence, 0, len(sentence) - 20):
            rest = sentence[article.end() :]
            return rest[0].upper() + rest[1:]
        return sentence

    def shorten(self, sentence: str) -> str:
        """Cuts the sentence to a few words. The corpora's own short sentences are mostly headings and citations."""
        opening = OPENING.match(sentence[: self.random.randint(20, 60)])
        return f"{opening[0]}." if opening and sentence.endswith(".") else sentence

    def ask_and_answer(self, sentence: str, gap: str) -> Passage:
        """As in the base class, but the answer may be a number."""
        *question, (answer, gap) = super().ask_and_answer(sentence, gap)
        if question and self.random.random() < 0.4:
            answer = f"{self.random.randint(1, 40)}."
        return [*question, (answer, gap)]

    def end_in_reference(self, sentence: str) -> str:
        """As in "Exhibit A." and "§ 9."."""
        word = self.random.choice(self.references)
        number = self.random.randint(1950, 2030) if word in self.before_year else self.random.randint(1, 30)
        has_letter = word.istitle() and word not in self.before_figure + self.before_year and self.random.random() < 0.7
        return self.put(sentence, LAST_PERIOD, f" {word} {self.random.choice(CAPITALS) if has_letter else number}.")

    def end_in_name(self, sentence: str) -> str:
        """As in "Tarn Bank, N.A.", "the U.S.", "the CLT." and "Mme X..."."""
        company = f"{self.name()}{self.perhaps(',', 0.3)} {self.random.choice(COMPANIES)}"
        acronym = "".join(self.random.choices("ABCGHKLOPST", k=self.random.randint(2, 3))) + "."
        names = [company, company, acronym, self.hidden_name(), *self.random.choices(self.initialisms, k=2)]
        return self.put(sentence, LAST_PERIOD, f" {self.random.choice(names)}")

    def insert_reference(self, sentence: str) -> str:
        """As in "clause 4.2 of", often wrapped before the number."""
        major, minor, letter = self.random.randint(1, 30), self.random.randint(1, 9), self.random.choice("abcd")
        number = self.random.choice([f"{major}.{minor}", f"{major}.{minor}", major, f"({minor})", f"({letter})"])
        is_small, word = self.random.choice([False, True]), self.random.choice(self.references)
        word = word.lower() if is_small else word
        return self.put(sentence, BEFORE_SMALL_WORD, f" {word}{self.space()}{number} ")

    def insert_closing(self, sentence: str) -> str:
        """Inserts an abbreviation that could end a sentence, as in "11 a.m. (Paris time)" and "id. Ex. 4"."""
        words = self.random.choice([f"{self.name()} time", f'"{self.name()}"', f"No. {self.random.randint(1, 999)}"])
        aside = f"{self.space()}({words})"
        citation = f" {self.pick(Role.LEADING).capitalize()} {self.random.choice([*CAPITALS, 4, 12])},"
        following = self.random.choice(["", "", aside, aside, aside, citation])
        return self.put(sentence, BEFORE_WORD, f" {self.pick(Role.CLOSING)}{following} ")

    def start_with_leading(self, sentence: str) -> str:
        """As in "Dr. Roe" and "L'On. Neri"."""
        titled = super().start_with_leading(sentence)
        return self.before_vowel + titled if titled != sentence and titled[0] in "AEIOU" else titled

    def insert_quotation(self, sentence: str) -> str:
        """Inserts a short quotation with its own stop, or ends the sentence in a quotation with an ellipsis."""
        if self.random.random() < 0.3:
            opened = self.put(sentence, BEFORE_SMALL_WORD, ' "')
            return self.put(opened, LAST_PERIOD, self.random.choice(['. . . ."', ' . . . ."', '...."', '…"']))
        words = " ".join(SHORT_WORD.findall(sentence)[: self.random.randint(1, 4)]).capitalize()
        quotation = self.random.choice(self.quotes).format(words + self.random.choice([".", *STOPS]))
        if words and sentence[:2].istitle() and self.random.random() < 0.3:
            return f"{quotation} {sentence[0].lower()}{sentence[1:]}"
        return self.put(sentence, BEFORE_SMALL_WORD, f" {quotation} ") if words else sentence

    def insert_name(self, sentence: str) -> str:
        """As in "Mme X... Y... a dit" and "Zumo! Inc. sells"."""
        names = [self.hidden_name(), f"{self.hidden_name()} {self.random.choice(CAPITALS)}..."]
        names.append(f"{self.name()}! {self.random.choice(COMPANIES)}")
        return self.put(sentence, BEFORE_SMALL_WORD, f" {self.random.choice(names)} ")

    def shout(self, sentence: str) -> str:
        """As in "TARN INC. MAKES NO WARRANTY."."""
        dash = self.perhaps(" -", 0.1)
        return self.put(sentence, BEFORE_SMALL_WORD, f" {self.random.choice(COMPANIES)}{dash} ").upper()

    def name(self) -> str:
        return "".join(self.random.choices("aeioubdlmnrvz", k=5)).capitalize()

    def hidden_name(self) -> str:
        return f"{self.perhaps(self.name() + ' ', 0.5)}{self.random.choice(CAPITALS)}..."

    def space(self) -> str:
        return self.random.choice(" \n")
