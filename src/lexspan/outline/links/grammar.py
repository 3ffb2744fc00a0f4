"""The patterns by which one language cites a unit. They are written for `re.VERBOSE`."""

import re
from functools import cache, cached_property

from lexspan.outline.links.first_words import FirstWords
from lexspan.outline.links.vocabulary import Vocabulary
from lexspan.text.letters import LETTER, RAISED_FIGURES, folded, pattern_of
from lexspan.text.number_words import INSERTED, counted
from lexspan.text.numeral_forms import END, framed_ordinal
from lexspan.text.numerals import NUMERAL_SIGNS, SMALL_ROMAN
from lexspan.text.phrases import WORD_END, any_of

# A gap that may hold a line wrap or a character of no width, but no blank line and no tab between cells.
WRAP = r"[ \r\v\f\xa0\u2000-\u200d\u202f\u2060]*+(?:\n[^\S\n]*+)?+"
# A letter that can number a list, in the Latin, Greek or Cyrillic alphabet.
SMALL, CAPITAL = "[a-zà-öø-žα-ωа-я]", "[A-ZΑ-ΩА-Я]"
ROMAN = SMALL_ROMAN.upper()
LETTERS = rf"(?:{SMALL_ROMAN}[ab]?|{ROMAN}|{SMALL}{{1,2}}|{CAPITAL}{{1,2}}|aaa|bbb|ccc)"
BRACKETED = rf"\((?:\d{{1,3}}(?:\.\d\d?)*(?:{LETTER}{{1,3}}\d?|[{RAISED_FIGURES}]+|\^\d+)?|{LETTERS}(?:[.-]\d\d?)?)\)"
DATE = r"\d\d?\.\d\d?\.\d{4}"
# As in "section 5 (interpretation) of the Act".
ASIDE = r"[(\[](?:[^()\[\]\n]|\n(?!\n)|\(\w{1,4}\)){5,160}+[)\]]"
# The ways to number an inserted unit that only some languages have, by their names in the files.
INSERTIONS = {"5¹": rf"\.?[{RAISED_FIGURES}]+", "5 a": rf"[ \xa0]\u200d?[a-hj-z]{END}(?![).]\w|\))"}
POINTERS = ("this", "that", "its", "preceding", "following")
JOINERS = ("through", "and", "of", "in")


class Grammar(Vocabulary):
    """Each pattern is compiled when it is first needed."""

    @cached_property
    def numeral(self) -> str:
        """Those that are numerals even without a label."""
        words = self.language.words
        prefix = pattern_of(words["article_prefixes"]) if "article_prefixes" in words else "(?!)"
        adverb = ("" if "through" in self.roles("bis") else r"[ \xa0-]?") + any_of(INSERTED)  # "§§ 3 bis 6" is a range
        inserted = "|".join([adverb, *(INSERTIONS[own] for own in words.get("insertions", ()) if own in INSERTIONS)])
        return rf"""(?:
            (?: {prefix}\.?[ \xa0]?\*{{0,3}}{WRAP} | {CAPITAL}(?:[.-]|(?=\d+-\d)) | [IVX]+\. )?  # "L. 111-1"
            \d{{1,5}}+ (?: (?!ff){LETTER}{{1,4}}\d?{END} )?+                            # "63", "63ZA"
            (?: [.:^‑–-]\d{{1,4}}+(?:{LETTER}{END})? ){{0,8}}+                          # "5.2", "111-1", "7:658"
            (?: \.?[º°ª] )?+ (?: [-/][A-Z]{END} )?+ (?: {inserted} )?+                  # "1º-B", "5 quater"
            (?: \.{LETTERS}{END}(?!\.{SMALL}\.) \)? )*+                                 # "2.4.a", "4.1.b)"
            (?: (?<=\)) | (?=ff\b) | {END} (?<!\s0) (?! ,\d{{3}} | [ ]?% | /\d ) )
          | {framed_ordinal(words.get("ordinal_forms", ()))}{END} | {BRACKETED} | \[\d{{1,4}}\]
          | {LETTERS}(?:{adverb})?\) | [α-ωΑ-Ω]{{1,2}}[{NUMERAL_SIGNS}] | [“"„‘«]{SMALL}[”"“’»]
          | {ROMAN}(?:er|re|-?[AB])?(?:{adverb})?{END}(?!['’]\w) )"""

    @cached_property
    def ordinal(self) -> str:
        """One in words."""
        numbers = self.language.numbers
        units, tens = (list(counted(numbers.get(key, ()))) for key in ("ordinals", "tens"))
        ending = pattern_of(numbers.get("endings", ()))
        ten = f"(?:{pattern_of(tens)}{ending}?[ ]?)?" if tens else ""
        initials = "".join({form for word in units + tens for form in (word[0], folded(word[0]))})
        spelt = f"(?=[{initials}{initials.upper()}])(?i:{ten}{pattern_of(units + tens)}{ending}){WORD_END}"
        return f"(?:{spelt if units else '(?!)'}|{self.any('ordinals')})"

    @cached_property
    def anchors(self) -> FirstWords:
        """The words at which a reference is looked for."""
        return FirstWords(word for role in ("labels", "above", "below") for word in self.words.get(role, ()))

    @cached_property
    def companions(self) -> FirstWords:
        """Those that can make a reference of a label beside them, as a number does."""
        listed = [word for role in ("preceding", "following", "number_signs") for word in self.words.get(role, ())]
        in_words = [*self.language.numbers.get("cardinals", ()), *self.language.words.get("sole", ())]
        last_words = [phrase.split()[-1] for phrase in (*listed, *self.words["labels"]) if " " in phrase]
        framed = self.language.words.get("ordinal_forms", ())
        return FirstWords([*listed, *in_words, *last_words, *framed, *self._ordinals()])

    @cached_property
    def ordinals(self) -> FirstWords:
        return FirstWords(self._ordinals())

    @cached_property
    def first_words(self) -> FirstWords:
        """Those with which a citation can open, but for letters and Roman numerals."""
        listed = [word for role in ("labels", *POINTERS) for word in self.words.get(role, ())]
        return FirstWords([*listed, *self._ordinals()])

    def _ordinals(self) -> list[str]:
        stems = [stem for key in ("ordinals", "tens") for stem in counted(self.language.numbers.get(key, ()))]
        return [*(f"{stem}*" for stem in stems), *self.words.get("ordinals", ())]

    @cached_property
    def labelled(self) -> re.Pattern[str]:
        """A label with what tells its unit: "Article 6(1)", "the preceding Article", "primo comma", "3 §"."""
        in_words = any_of([*self.language.numbers.get("cardinals", ()), *self.language.words.get("sole", ())])
        late_label = self.any("number_first")
        early = rf"(?!{DATE})(?:{self.numeral}|{SMALL}(?=[ ]))" if self.words.get("number_first") else "(?!)"
        return re.compile(
            rf"""
            (?P<early> {early} ) \.? {WRAP} (?P<late_label> {late_label} )
          | (?: (?P<pointer> {self.any(*POINTERS)} ) {WRAP} ){{0,2}}
            (?: (?P<ordinal> {self.ordinal} | \d\d?(?:\.|\.?[º°ª]|e|er|re|ème|st|nd|rd|th) ) {WRAP} )?
            (?: \d{{1,3}}[ \xa0](?={self.any("codes")}) )? (?P<label> {self.any("labels")} ) (?: \(s\) )?+
            (?: \.? {WRAP} (?: {self.any("number_signs")}\.?{WRAP}(?!{SMALL}|\)) )?
                (?: (?P<numeral> {self.numeral} | (?<=\s)(?P<capital>{CAPITAL})(?P=capital)?{END}(?!['’]\w|\.\w) )
                    (?P<deeper> (?:{BRACKETED}){{0,12}}+ )
                  | (?P<word> {self.ordinal} | {in_words} ) (?! {WRAP}{late_label} )
                  | (?P<late_pointer> {self.any("preceding", "following")} ) (?! {WRAP}{late_label} )
                  | (?P<letter> (?: (?P<small>{SMALL})(?P=small)? | [α-ω]{{2}} ){END}(?!['’]) ) ) )?
            """,
            re.VERBOSE,
        )

    @cached_property
    def bare(self) -> re.Pattern[str]:
        """A number with no label."""
        letter = rf"(?P<letter>{CAPITAL}|(?P<small>{SMALL})(?P=small)?){END}(?!['’]|\.\w)"
        return re.compile(rf"{self.numeral}|{letter}|(?P<word>{self.ordinal})", re.VERBOSE)

    @property
    def idle_period(self) -> str:
        """Matches a period after a number or a label if it ends no sentence: "članka 12. stavka 1.", "6 kap. 11 §"."""
        after_label = r"|(?<=[^\W\d])\.(?=[ \xa0]\d)" if self.words.get("number_first") else ""
        return rf"(?:(?<=[\d{RAISED_FIGURES}a-z])\.(?=[,–—-]|[ \xa0]{SMALL}(?![.)])){after_label})?"

    @cached_property
    def joiner(self) -> re.Pattern[str]:
        """What stands between two levels of a citation, or between two citations of a list. It may be nothing."""
        outwards = self.any("of", "in")
        return re.compile(
            rf"""
            {self.idle_period} (?: {WRAP}{self.any("asides")} )? (?P<aside> {WRAP}{ASIDE} )?
            (?: {WRAP}{outwards}(?=,{WRAP}{self.any("and")}) )?            # "section 3 of, and Schedule 2 to, the Act"
            (?P<comma> {WRAP}, )? {WRAP}
            (?: (?P<word> {self.any(*JOINERS)} | & ) ,? {WRAP} (?: {outwards}{WRAP} )?
              | (?P<dash> [–-] [ ]? (?=[\d(\[]) | (?<=\S)[–-](?={SMALL}{END}) | (?<=\.)—(?=\d) ) )?
            (?P<determiner> {self.any("determiners")} (?!\)) {WRAP} )?
            (?: (?P<figure_follows> (?= \( | \d++[\s,(] ) )
              | (?P<word_follows> (?= (?!{SMALL_ROMAN}\b) {SMALL}{{3,}}+(?!\)) ) )
              | (?= [\w\[§¶"“„‘«] ) | (?P<stop>) )
            """,
            re.VERBOSE,
        )

    @cached_property
    def separator(self) -> re.Pattern[str]:
        """What stands between two numbers of a list or a range."""
        return re.compile(rf"\.?(?:,?{WRAP}{self.any('and', 'through')}|,|{WRAP}[–—-]){WRAP}")

    @cached_property
    def opening(self) -> re.Pattern[str]:
        """The part of a reference that stands before its first label, or before a word such as "above"."""
        number = rf"(?:{self.numeral}(?:{BRACKETED})*+\.?|{self.ordinal})"
        of = rf"(?:{self.any('of')}{WRAP}(?:{self.any('determiners')}{WRAP})?)?"
        return re.compile(rf"(?<![\w.,/)-])(?:{number}(?:{self.separator.pattern}|{WRAP}{of}\Z))++\Z", re.VERBOSE)

    @cache  # noqa: B019 - a grammar lives as long as the process
    def phrase(self, *roles: str) -> re.Pattern[str]:
        """Matches a phrase of these roles after any gap."""
        return re.compile(rf"{WRAP}{self.any(*roles)}")


@cache
def grammar_of(code: str) -> Grammar:
    return Grammar(code)
