"""Writes a unit's citation from the document's own numbers, as its tradition does."""

import re
from collections import Counter, defaultdict
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple
from unicodedata import normalize

from lexspan.languages.data import CitationRule, language_words, languages, words_for
from lexspan.text.markers import marker_at, named_division

# The divisions that are cited without the chapters and parts above them.
PROVISIONS = ("article", "§", "section", "clause", "provision")
GROUPS = ("book", "part", "title", "chapter")
DECIMAL = re.compile(r"\d+\.(?:\d|[A-Z]|[a-z][.)])")
DOUBLE_LETTER = re.compile(r"(?!i[ivx]|[vx]i|xv)[a-z]{2}|(\w)\1(?<!ii)")  # as "aa" and "ab", but no Roman numeral
LAST_WORD = re.compile(r"(?<![^\W\d])(?:[^\W\d]+|§)\Z")
# In a judgment, a "paragraph" is cited by its own number, and a "heading" between paragraphs is not cited. A "part" has
# a title and no number, and the "order" is one. An "addition" is an annex or a separate opinion.
Role = Literal["", "paragraph", "heading", "part", "order", "addition"]
PARTS = ("part", "order", "addition")


class Number(NamedTuple):
    printed: str  # with single spaces, and no period at its end but that of an abbreviation
    division: str
    numeral: str
    frame: str
    is_figure: bool = False
    is_decimal: bool = False  # as "5.2" and "3.a." are, but not "(5.2)" or the ordinal "1.a"

    @property
    def series(self) -> str:
        """As the languages' rules name it."""
        if self.is_figure:
            return "ordinal figure" if self.numeral[-1] in "º°ª" else "figure"
        if not self.numeral[0].islower():
            return "capital"
        return "double letter" if DOUBLE_LETTER.fullmatch(self.numeral) else "letter"


@lru_cache(maxsize=8192)
def number_of(printed: str, language: str | None) -> Number:
    printed = " ".join(normalize("NFC", printed).split())
    marker = marker_at(f"{printed} –", 0, language)  # a bare "II" is a marker only with its dash
    marker = marker or named_division(f"{printed}\n", language)
    if not marker or marker.end != len(printed):
        return Number(printed.removesuffix("."), "", "", "")
    numeral, frame = marker.numeral, marker.frame.strip("-")
    is_decimal = frame != "()" and bool(DECIMAL.match(numeral + frame))
    if printed.rpartition(" ")[2] not in words_for("after_figure"):  # as the Swedish "2 kap." is
        printed = printed.removesuffix(".")
    return Number(printed, marker.division, numeral, frame, numeral[:1].isdigit(), is_decimal)


class Written(NamedTuple):
    citation: str  # without the name of its part
    head: Number  # the article or other number that sets its form
    depth: int = 0  # below that number
    is_paragraph: bool = False  # that number is a judgment's


class Citations:
    """A citation opens with a number that can be found by itself, and adds those below it."""

    def __init__(
        self,
        language: str | None,
        numbers: list[str | None],
        headings: list[str | None],
        parents: list[int],
        roles: dict[int, Role],
    ) -> None:
        self.language, self.roles = languages().get(language or ""), roles
        self.genitives = dict(entry.split("/") for entry in language_words("genitives", language))
        self.numbers = {
            index: number_of(number, language)
            for index, number in enumerate(numbers)
            if number and roles.get(index) != "heading"
        }
        self.above: list[int] = []  # each unit's nearest numbered ancestor, or -1
        self.scopes: list[int] = []  # the annex or part that each lies in, within which numbers count by themselves
        for parent in parents:
            if parent < 0:
                above = scope = -1
            else:
                above = parent if parent in self.numbers else self.above[parent]
                is_annex = above == parent and self.numbers[parent].division == "annex"
                scope = parent if is_annex or roles.get(parent) in PARTS else self.scopes[parent]
            self.above.append(above)
            self.scopes.append(scope)
        self.part_names = {part: headings[part] for part in self.parts_to_name() if part not in self.numbers}
        self.uses = Counter([(self.scopes[index], number.printed) for index, number in self.numbers.items()])
        self.written: dict[int, Written] = {}

    def parts_to_name(self) -> set[int]:
        """Those with a number that another part has too, or that could pass for a paragraph's."""
        if not self.roles:
            return set()
        scopes_by_number = defaultdict(set)
        for index, number in self.numbers.items():
            if self.above[index] < 0 or number.division in PROVISIONS:
                scopes_by_number[number.division, number.numeral.lower()].add(self.scopes[index])
        clashing = {scope for scopes in scopes_by_number.values() if len(scopes) > 1 for scope in scopes}
        return (set(self.scopes) if "paragraph" in self.roles.values() else clashing) - {-1}

    def of(self, index: int) -> str | None:
        if index not in self.numbers:
            index = self.above[index]
        unwritten, at = [], index
        while at >= 0 and at not in self.written:
            unwritten.append(at)
            at = self.above[at]
        for at in reversed(unwritten):
            self.written[at] = self.write(at)
        if index < 0:
            return None
        citation, part = self.written[index].citation, self.part_names.get(self.scopes[index])
        return f"{part}, {citation}" if part else citation

    def write(self, index: int) -> Written:
        number, above = self.numbers[index], self.above[index]
        if self.roles.get(index) == "paragraph":
            own = by_rules(self.language.paragraph_citations if self.language else [], number, number, 0)
            own = number.printed.strip("{}") if number.division else own or number.numeral
            return Written(f"{self.written[above].citation}, {own}" if above >= 0 else own, number, is_paragraph=True)
        if above >= 0 and self.stands_alone(index):
            above = self.scopes[index] if self.scopes[index] in self.numbers else -1
        if above < 0:
            return Written(number.printed, number)
        citation, head, depth, is_paragraph = self.written[above]
        if is_paragraph and number.is_decimal and not depth:
            before, _, after = citation.rpartition(head.numeral)
            return Written(before + number.numeral + after, number, is_paragraph=True)
        if is_paragraph:
            return Written(f"{citation}({number.numeral or number.printed})", head, depth + 1, is_paragraph)
        if extends(number, self.numbers[above]) and citation.endswith(self.numbers[above].printed):
            return Written(citation.removesuffix(self.numbers[above].printed) + number.printed, head)
        rules = self.language.citations if self.language and head.division and number.numeral else []
        if number.division and (own := by_rules(rules, head, number, depth + 1)):
            return Written(self.in_genitive(citation) + own, head if head.division in PROVISIONS else number)
        if number.division or (head.division and head.division not in PROVISIONS) or number.is_decimal:
            is_subdivision = head.division == "article" and number.division in ("§", "paragraph")
            return Written(f"{citation}, {number.printed}", head if is_subdivision else number)
        if own := by_rules(rules, head, number, depth + 1):
            return Written(self.in_genitive(citation) + own, head, depth + 1)
        return Written(citation + as_printed(number), head, depth + 1)

    def in_genitive(self, citation: str) -> str:
        """Some languages inflect a unit's word before that of its part: "5. pants", but "5. panta 1. daļa"."""
        word = LAST_WORD.search(citation) if self.genitives else None
        return citation[: word.start()] + self.genitives.get(word[0].lower(), word[0]) if word else citation

    def stands_alone(self, index: int) -> bool:
        number, above = self.numbers[index], self.numbers[self.above[index]]
        if number.is_decimal and number.division in PROVISIONS:
            return True
        if number.is_decimal and number.numeral.startswith(above.numeral + "."):
            return bool(number.division) or not above.is_decimal or self.stands_alone_above(index)
        if self.uses[self.scopes[index], number.printed] > 1:
            return False
        if number.division in ("§", "chapter") and self.scopes[index] in self.counted_by_chapter:
            return number.division == "chapter"
        if number.division == "§":
            return above.division != "article"
        if number.division == "section":
            return number.is_decimal or (above.division != "article" and not self.has_articles)
        if number.division:
            return number.division in PROVISIONS
        if number.is_figure and not number.frame.endswith(")") and above.division in GROUPS:
            return True
        return number.is_decimal or (number.is_figure and (self.scopes[index], number.frame) in self.running)

    def stands_alone_above(self, index: int) -> bool:
        """Whether the citation of the decimal number above adds nothing to that number, or only an annex."""
        above = self.above[index]
        return self.written[above].citation == self.numbers[above].printed or self.scopes[index] >= 0

    @cached_property
    def has_articles(self) -> bool:
        """If so, a section is a group of them."""
        return any(number.division in ("article", "§") for number in self.numbers.values())

    @cached_property
    def counted_by_chapter(self) -> set[int]:
        """The scopes where a later chapter has a § 1. Each § is cited with its chapter, even if no other is so high."""
        firsts = [index for index, number in self.numbers.items() if number.division == "§" and number.numeral == "1"]
        chapters = [self.numbers.get(self.above[index]) for index in firsts]
        return {
            self.scopes[index]
            for index, chapter in zip(firsts, chapters, strict=True)
            if chapter and chapter.division == "chapter" and chapter.is_figure and chapter.numeral != "1"
        }

    @cached_property
    def running(self) -> set[tuple[int, str]]:
        """The annexes and frames whose figures run on from one parent to the next, as a judgment's paragraphs do."""
        parents: dict[tuple[int, str], set[int]] = {}
        repeated = set()
        for index, number in self.numbers.items():
            if number.is_figure and not (number.division or number.is_decimal):
                series = self.scopes[index], number.frame
                parents.setdefault(series, set()).add(self.above[index])
                if self.uses[self.scopes[index], number.printed] > 1:
                    repeated.add(series)
        return {series for series, own in parents.items() if len(own) > 1} - repeated


def extends(number: Number, above: Number) -> bool:
    """Whether a number in a file's own form holds that of its parent, as "Req-1.2" holds "Req-1"."""
    rest = number.printed.removeprefix(above.printed)
    return not number.numeral and rest not in ("", number.printed) and not rest[0].isdigit()


def by_rules(rules: list[CitationRule], head: Number, number: Number, depth: int) -> str | None:
    """The number as the first rule that fits writes it. `head` is its article's."""
    for rule in rules:
        fits = (rule.series is None or number.series in rule.series) and rule.frame in (None, number.frame)
        fits = fits and (rule.division == number.division or not depth)
        if fits and rule.depth in (None, depth) and (not rule.under or re.match(rule.under, head.printed)):
            return rule.write.format(numeral=number.numeral, printed=number.printed)
    return None


def as_printed(number: Number) -> str:
    if number.printed.startswith("("):
        return number.printed
    return f".{number.printed}" if number.frame == "." else f" {number.printed}"
