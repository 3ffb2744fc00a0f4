"""Sets labelled sentences as contracts and statutes are set, with the cuts of the reading convention."""

import re
from collections.abc import Callable
from random import Random

from lexspan.sentences.fast.layouts import Passage
from lexspan.sentences.fast.word_lists import own_words
from lexspan.sentences.fast.wordings import ROMAN

WORD = re.compile(r"\b[^\W\d_]{2,14}\b")
FULL_STOP = re.compile(r"(?<=[\w)])\.\Z")
# n counts in figures, a in letters and i in Roman numerals; p and q are the numbers of the parents.
NUMBERS = "{n}. {n}. {n}. {p}.{n} {p}.{n} {p}.{n}. {p}.0{n} {p}.{q}.{n} ({a}) ({a}) {a}. {A}. {I}. {p}.{A}. {n}) ({a})."
ITEMS = NUMBERS + " {a}) ({i}) {i}. {i}) ({A}) ({n}) {n}° {n}°) {n}°/ {I}_- {n}.º ({a}{a}) • • - – — * ● \uf0b7 ▪"
# A heading's stop, and the white space after it.
HEADING_ENDS = [(".", " "), (".", " "), (".", " "), (".", "  "), (".", "\n"), ("", "\n"), (".—", ""), (".--", "")]


class Structures:
    """Gives a passage numbers, lists, headings and the like, at random."""

    def __init__(self, lang: str | None, random: Random) -> None:
        self.random = random
        self.conjunctions = own_words("conjunctions", lang) or ["and"]
        self.divisions = own_words("divisions", lang) or ["§"]
        self.changes: list[tuple[float, Callable[[Passage], Passage]]] = [
            (0.2, self.number_clauses),
            (0.2, self.make_list),
            (0.06, self.make_recitals),
            (0.06, self.add_headings),
            (0.03, self.add_contents),
            (0.06, self.add_form),
        ]

    def apply(self, passage: Passage) -> Passage:
        for chance, change in self.changes:
            if self.random.random() < chance:
                passage = change(passage)
        return passage

    def number_clauses(self, passage: Passage) -> Passage:
        """Numbers the sentences, perhaps with a heading on its own line or run in: "4.2 Risk.

        Risk passes on loading.".
        """
        markers, style = self.markers(NUMBERS, len(passage)), self.title_style()
        between = self.random.choice(["\n", "\n", "\n\n", "\n\n", " ", " ", "   "])
        ending = self.random.choice([None, *HEADING_ENDS])
        numbered: Passage = []
        for marker, (sentence, gap) in zip(markers, passage, strict=True):
            if is_prose(sentence) and (not numbered or is_prose(numbered[-1][0])) and self.random.random() < 0.6:
                if numbered:
                    numbered[-1] = (numbered[-1][0], between)
                if ending:
                    title = style(self.words_of(sentence, self.random.choice([1, 1, 2, 2, 3, 5])))
                    is_wrapped = ending[0] == "." and "\n" not in ending[1] and self.random.random() < 0.45
                    heading = marker + ("\n".join(title.rsplit(" ", 1)) if is_wrapped else title)
                    numbered.append((heading + ending[0], ending[1]))
                    marker = "(a) " if self.random.random() < 0.1 else ""
                sentence = marker + sentence
            numbered.append((sentence, gap))
        return numbered

    def make_list(self, passage: Passage) -> Passage:
        """The first sentences become a lead-in and its items."""
        count = min(len(passage), self.random.randint(3, 6))
        if count < 3 or not all(is_prose(sentence) for sentence, _ in passage[:count]):
            return passage
        lead, *items = (self.shortened(sentence) for sentence, _ in passage[:count])
        pause, is_small = self.random.choice([";", ";", " ;", ",", ",", ""]), self.random.random() < 0.7
        endings = [pause] * (len(items) - 1) + ["."]
        if self.random.random() < 0.5:
            endings[-2] += " " + self.random.choice(self.conjunctions)
        gap = self.random.choice(["\n", "\n", "\n\n", "\n    "])
        listed = [(lead + self.random.choice([":", ":", ":", " :", "—", ""]), gap)]
        for marker, item, ending in zip(self.markers(ITEMS, len(items)), items, endings, strict=True):
            listed.append((marker + (item[0].lower() + item[1:] if is_small else item) + ending, gap))
        return listed + passage[count:]

    def make_recitals(self, passage: Passage) -> Passage:
        """Turns the sentences into paragraphs that end in semicolons. Some get a heading, or open in capitals."""
        pause, gap = self.random.choice([" ;", " ;", ";"]), self.random.choice(["\n", " \n", "\n \t", "\n\n"])
        recitals: Passage = []
        for sentence, _ in filter(lambda pair: is_prose(pair[0]), passage):
            if self.random.random() < 0.2:
                heading = self.words_of(sentence, self.random.randint(3, 9))
                case = self.random.choice([str.upper, str.capitalize, str.capitalize])
                recitals.append((case(heading) + self.random.choice([" :", ""]), gap))
            words = self.shortened(sentence).split()
            loud = self.random.choice([0, 0, 0, 1, 3])
            recitals.append((" ".join([*map(str.upper, words[:loud]), *words[loud:]]) + pause, gap))
        return recitals or passage

    def add_headings(self, passage: Passage) -> Passage:
        """Inserts headings with no number or stop. Some stand on the last line of the paragraph before them."""
        headed: Passage = []
        for sentence, gap in passage:
            if is_prose(sentence) and headed and is_prose(headed[-1][0]) and self.random.random() < 0.4:
                headed[-1] = (headed[-1][0], self.random.choice(["\n", "\n", "\n\n", " ", "   "]))
                first, _, rest = self.words_of(sentence, self.random.randint(1, 8)).partition(" ")
                heading = f"{self.title_style()(first)} {self.random.choice([rest, rest, rest.upper()])}".strip()
                headed.append((heading, self.random.choice(["\n", "\n", " \n", "\n\n"])))
            headed.append((sentence, gap))
        return headed

    def add_contents(self, passage: Passage) -> Passage:
        """Puts a table of contents first. Each line, with its page number, is one sentence."""
        count, style = self.random.randint(2, 9), self.title_style()
        leader = self.random.choice([".", ".", ".", ". ", " ", "", ""])
        before_page, stop = self.random.choice(["", " ", "  "]), self.random.choice(["", "", "."])
        width, gap, page = self.random.randint(30, 70), self.random.choice(["\n", "\n", "\n\n", "\n   "]), 1
        lines = []
        for marker in self.markers(NUMBERS, count):
            line = marker + style(self.words_of(self.random.choice(passage)[0], self.random.randint(1, 5))) + stop
            page += self.random.randint(0, 6)
            if leader:
                line += leader * max((width - len(line)) // len(leader), 4) + before_page + str(page)
            lines.append((line, gap))
        return lines + passage

    def add_form(self, passage: Passage) -> Passage:
        """The lines of an address or a signature block, after the passage."""
        gap, lines = self.random.choice(["\n", "\n", "\n", "\n\n", "   ", "\n        "]), []
        for _ in range(self.random.randint(2, 8)):
            source = self.random.choice(passage)[0]
            label, name = self.words_of(source, 1).title(), self.words_of(source, self.random.randint(1, 3)).title()
            number, blank = self.random.randint(1, 9999), "_" * self.random.randint(5, 30)
            shapes = [f"{label}:", f"{label}: {name}", f"{label}: {blank}", blank, name, name.upper(), f"/s/ {name}"]
            lines.append((self.random.choice([*shapes, f"{number} {name}", f"{name}, {label} {number}"]), gap))
        return [*passage[:-1], (passage[-1][0], "\n" if "\n" not in gap else gap), *lines]

    def markers(self, styles: str, count: int) -> list[str]:
        """Consecutive markers in one of the styles, each with the space that follows it."""
        style = self.random.choice(styles.split()).replace("_", " ")
        if styles == NUMBERS and self.random.random() < 0.25:
            case: Callable[[str], str] = self.random.choice([str.title, str.upper])
            division = case(self.random.choice(self.divisions))
            style = division + self.random.choice([" {n}.", " {n}", " {p}.{n}", " {p}.{n}.", " {A}  -", " {I} -"])
        space = self.random.choice([" "] * 6 + ["  ", "     ", "\t"])
        if style.endswith(("}.", "●")) and self.random.random() < 0.2:
            space = ""
        first = self.random.choice([0, 0, self.random.randrange(20)])
        parents = {"p": self.random.randint(1, 14), "q": self.random.randint(1, 9)}
        markers = []
        for index in range(first, first + count):
            letter, roman = chr(ord("a") + index % 26), ROMAN[index % len(ROMAN)]
            markers.append(style.format(n=index + 1, a=letter, A=letter.upper(), i=roman.lower(), I=roman, **parents))
        return [marker + space for marker in markers]

    def title_style(self) -> Callable[[str], str]:
        return self.random.choice([str.title, str.title, str.capitalize, str.upper])

    def words_of(self, sentence: str, count: int) -> str:
        """Up to `count` consecutive words of the sentence. The last is mostly a long one, as in a title."""
        words = WORD.findall(sentence)
        ends = [index + 1 for index, word in enumerate(words) if len(word) > 3 or self.random.random() < 0.05]
        if not ends:
            return "Terms"
        end = self.random.choice(ends)
        return " ".join(words[max(end - count, 0) : end])

    def shortened(self, sentence: str) -> str:
        """The sentence without its full stop, and often cut short after a long word."""
        ends = [word.end() for word in WORD.finditer(sentence, 15, 90) if len(word[0]) > 4]
        return sentence[: self.random.choice(ends)] if ends and self.random.random() < 0.5 else sentence[:-1]


def is_prose(sentence: str) -> bool:
    """Whether it is a whole sentence with no marker."""
    return (
        len(sentence) > 30
        and sentence[0].isupper()
        and (sentence[1].islower() or sentence[1] == " ")
        and bool(FULL_STOP.search(sentence))
    )
