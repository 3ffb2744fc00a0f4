"""What the finders of terms share: the text with its outline and phrases, and the form of what they find."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from lexspan.outline.links.terms.phrases import phrases_of
from lexspan.outline.tree.units import outline_of
from lexspan.sentences.fast.model import BundledSplitter
from lexspan.text.document import Document

MOST_WORDS = 9  # of a term with no quotation marks, unless a list sets it off
MARKER = r"(?:\(?(?:\d[\d.]{0,8}[a-z]?(?:\ [a-z]{3,6})?|[a-zA-Z]{1,2}|[ivxIVX]{1,6})[.)°º]|\d[\d.]{0,8}|[-•*–])"
LABEL = r"(?: (?:<term_labels>|<articles>) \s* )"


class Term(NamedTuple):
    """A term at the place where it is defined.

    Attributes:
        entry: Where its entry starts, as at "The term" or the quotation mark. None if it is defined in passing.
        is_doubtful: Whether the signs of it are weak, so that it counts only if the text uses it.
    """

    start: int
    end: int
    entry: int | None = None
    is_doubtful: bool = False


class Source:
    def __init__(self, document: Document) -> None:
        self.document, self.outline = document, outline_of(document)
        self.text, self.phrases = self.outline.text, phrases_of(document.language)

    @cached_property
    def sentences(self) -> tuple[list[int], list[int]]:
        """Their starts and their ends."""
        sentences = BundledSplitter().split(self.document)
        return [each.start for each in sentences], [each.end for each in sentences]

    def sentence_start(self, at: int) -> int:
        starts, _ = self.sentences
        return starts[max(bisect_right(starts, at) - 1, 0)]

    def end_of(self, unit: int) -> int:
        return self.outline.ends[unit] if unit >= 0 else len(self.text)

    def after(self, template: str, at: int, reach: int = 400) -> re.Match[str] | None:
        """Matches a template of `Phrases.pattern` from the offset on."""
        return self.phrases.pattern(template).match(self.text, at, at + reach)

    def before(self, template: str, at: int, reach: int = 60) -> re.Match[str] | None:
        """The same for the text that ends at the offset."""
        return self.phrases.pattern(rf"(?:{template})\Z").search(self.text, max(at - reach, 0), at)

    def is_term(self, start: int, end: int, most_words: int = MOST_WORDS) -> bool:
        """Whether words with no quotation marks could be a term: a few, with no common word at either end."""
        words = self.text[start:end].split()
        if not 0 < len(words) <= most_words or not any(map(str.isalpha, words[0])):
            return False
        if self.phrases.pattern(MARKER).fullmatch(self.text, start, end):
            return False
        return not any(word.lower() in self.phrases.common and not word[1:].isupper() for word in (words[0], words[-1]))
