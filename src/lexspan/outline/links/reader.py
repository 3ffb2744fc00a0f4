"""Reads a run of citations, such as "paragraphs 1 and 2 of Article 5", into its elements."""

import re
from string import ascii_lowercase

from lexspan.outline.links.elements import OUTWARDS, Element, bare_step, element_of, with_true_kind
from lexspan.outline.links.grammar import BRACKETED, JOINERS, Grammar
from lexspan.outline.links.steps import PROVISIONS, RANKS, SUBDIVISIONS, Step, series_of

LONGEST_RUN = 300  # elements
LONGEST_LIST = 30  # numbers before the label that they share
LONGEST_ASIDE = 300  # characters in brackets
CLOSED = re.compile(r"\s*(?:[,;:.)\]]|\Z)")
WORD_FOLLOWS = re.compile(r" [a-z]{2,} ")
DEEPER = re.compile(rf"\.?[ \xa0]?({BRACKETED}|(?<=\))[a-z]\))")  # "17(3)(b)", "17 (3) (b)", "17(3)b)"
ENDINGS = (";", ":", ")", ".\n")
MAY_GO_ON = ("(", " (", "\xa0(", ".(", ". (", ")", *ascii_lowercase)


class Reader:
    """Reads no further than `limit`."""

    def __init__(self, grammar: Grammar, text: str, limit: int) -> None:
        self.grammar, self.text, self.limit = grammar, text, limit
        self.has_late_labels = "number_first" in grammar.words

    def elements_at(self, start: int) -> list[Element]:
        return self.elements_from(self.labelled_at(start, "") or self.bare_at(start, "", None))

    def elements_from(self, element: Element | None) -> list[Element]:
        elements: list[Element] = []
        while element and len(elements) < LONGEST_RUN:
            elements.append(element)
            element = self.after(element)
        return self.without_loose_end(elements) if len(elements) > 1 else elements

    def after(self, last: Element) -> Element | None:
        """The next element of the run, if there is one."""
        if self.text.startswith(ENDINGS, last.end):
            return None
        if last.joiner == "of" and last.steps[0].pointer in ("this", "that") and not last.steps[0].key:
            return None
        found = self.grammar.joiner.match(self.text, last.end, self.limit)
        assert found  # all of it is optional
        if found["stop"] is not None and not found["determiner"]:
            return None
        if found["word_follows"] is not None and not self.grammar.first_words.has_word_at(self.text, found.end()):
            return None  # most citations end here, and need no slower pattern
        if word := found["word"]:
            joiner = self.grammar.first_role(word, JOINERS) or "and"
        else:
            joiner = "through" if found["dash"] else "," if found["comma"] else ""
        if not joiner and (found["aside"] or found["determiner"]):
            return None
        is_figure = found["figure_follows"] is not None and not self.has_late_labels
        element = None if is_figure else self.labelled_at(found.end(), joiner)
        element = element or self.bare_at(found.end(), joiner, last.steps[-1])
        if not element and found["determiner"] and joiner == ",":  # the Portuguese "a" is a letter, and an article
            return self.bare_at(found.start("determiner"), joiner, last.steps[-1])
        if not (element and element.steps[0].label):
            return element
        if not joiner:
            element = element._replace(joiner=self.unspoken_joiner(element.steps[0], last.steps[0]))
        elif found["comma"] and joiner in OUTWARDS and not leads_outwards(element.steps[0], joiner, last.steps[0]):
            element = element._replace(joiner="and")
        if element.joiner in OUTWARDS and self.names_instrument(element.steps[0], last.steps[0]):
            return None
        return element

    def unspoken_joiner(self, step: Step, last: Step) -> str:
        """A genitive leads outwards with no word for "of": "Nummer 2 dieses Absatzes", "odstavec 1 článku 5"."""
        if not last.kind:
            return ""
        if step.pointer and not step.key:
            return "of"
        holds_item = step.kind in ("subprovision", "paragraph") and last.kind in ("item", "letter")
        if holds_item or (last.kind in SUBDIVISIONS and step.kind in PROVISIONS):
            return "and" if self.grammar.words.get("determiners") else "of"
        return "of" if RANKS[step.kind] < RANKS[PROVISIONS[0]] <= RANKS[last.kind] else ""

    def names_instrument(self, step: Step, inner: Step) -> bool:
        """As "this Regulation" does, and "Regulation 17" after an article."""
        return "instruments" in self.grammar.roles(step.label) and (not step.key or inner.kind in PROVISIONS)

    def labelled_at(self, start: int, joiner: str) -> Element | None:
        if not (found := self.grammar.labelled.match(self.text, start, self.limit)):
            return None
        words = found[0]
        if self.has_late_labels and self.ends_at_label(found):
            words = self.text[start : found.end("label")]
        if not (own := element_of(self.grammar, words, joiner)):
            return None
        element = Element(start + own.start, start + own.end, joiner, own.steps, own.is_plural)
        goes_on = self.text.startswith(MAY_GO_ON, element.end) and found["numeral"] and words == found[0]
        return with_true_kind(self.with_deeper(element)) if goes_on else element

    def ends_at_label(self, found: re.Match[str]) -> bool:
        """Whether the number after a label is another's: "första stycket 2", "šā panta 1. un 2. daļā"."""
        grammar, label = self.grammar, found["label"]
        group = next((group for group in ("numeral", "word", "letter") if found[group]), None)
        is_late = group and "number_first" in grammar.roles(label)
        if not (group and (is_late or found["ordinal"] or found["pointer"])):
            return False
        if (is_late and found["ordinal"]) or self.late_label_at(found.start(group)):
            return True
        number = grammar.bare.match(self.text, found.start(group), self.limit)
        return bool(number and self.shared_label(number, "", Step(grammar.kind(label), "", label)))

    def late_label_at(self, start: int) -> Element | None:
        """A number with its label after it: "3 §", "second paragraph"."""
        found = self.grammar.labelled.match(self.text, start, self.limit)
        if not (found and (found["early"] or found["ordinal"])) or found["pointer"]:
            return None
        return self.labelled_at(start, "") if found["ordinal"] else element_of(self.grammar, found[0], "")

    def shared_label(self, number: re.Match[str], joiner: str, last: Step | None) -> Step | None:
        """The label after a list may be that of each number: "3 ja 4 §", "the first and second paragraphs"."""
        grammar, end = self.grammar, number.end()
        for between in range(LONGEST_LIST):
            if not (separator := grammar.separator.match(self.text, end, self.limit)):
                return None
            if late := self.late_label_at(separator.end()):
                is_shared = self.takes_late_label(number, joiner, last, late, is_next=not between)
                return late.steps[0] if is_shared else None
            if not (following := grammar.bare.match(self.text, separator.end(), self.limit)):
                return None
            end = following.end()
        return None

    def takes_late_label(
        self, number: re.Match[str], joiner: str, last: Step | None, late: Element, is_next: bool
    ) -> bool:
        """The 3 of "2 kap. 3 och 5 §§" does. In "2 § 3, 4 och 5 §", the 3 and the 4 are items."""
        roles, step = self.grammar.roles, late.steps[0]
        if number["word"] or "number_first" not in roles(step.label):
            return bool(number["word"])
        if "." in self.text[number.start() : number.end() + 1]:
            return True  # an ordinal, as in "3. in 4. člena"
        if step.is_ordinal or not last:
            return not step.is_ordinal
        if not joiner:
            return bool(last.kind) and RANKS[step.kind] > RANKS[last.kind]
        if last.kind:
            return "number_first" in roles(last.label)
        counts_on = last.key.isdigit() and number[0] == str(int(last.key) + 1)
        return late.is_plural and joiner != "through" and (is_next or not counts_on)  # a plural needs two numbers

    def bare_at(self, start: int, joiner: str, last: Step | None) -> Element | None:
        text, grammar = self.text, self.grammar
        found = grammar.bare.match(text, start, self.limit)
        if not found or grammar.phrase("measures").match(text, found.end()):
            return None
        step = Step("", grammar.key_of_ordinal(found[0]), is_ordinal=True) if found["word"] else bare_step(found[0])
        if (self.has_late_labels or found["word"]) and (shared := self.shared_label(found, joiner, last)):
            step = step._replace(kind=shared.kind, label=shared.label)
        elif last and not joiner and (kind := unspoken_kind(step, last)) and not WORD_FOLLOWS.match(text, found.end()):
            step = step._replace(kind=kind)
        elif last and not self.can_follow(last, joiner, step, found):
            return None
        element = Element(start, found.end(), joiner, (step,))
        return self.with_deeper(element) if text.startswith(MAY_GO_ON, element.end) else element

    def can_follow(self, last: Step, joiner: str, step: Step, number: re.Match[str]) -> bool:
        """Whether a number with no label goes on with the run. A lone letter or an ordinal may be an ordinary word."""
        is_alike = series_of(step.key) & series_of(last.key) and step.is_ordinal == last.is_ordinal
        ends_path = joiner == "," and "I" in series_of(last.key) and CLOSED.match(self.text, number.end())  # "II, a,"
        if (number["letter"] or number["word"]) and not (is_alike or ends_path):
            return False
        if joiner:
            return joiner != "in" and not (joiner == "of" and number[0][-1].isdigit())
        follows_label = "number_first" in self.grammar.roles(last.label) or last.is_ordinal  # "2 kap. 3 § 1"
        return number[0][-1] == ")" or (follows_label and self.has_late_labels)

    def with_deeper(self, element: Element) -> Element:
        """Adds the steps that follow a number in brackets."""
        text, end, steps = self.text, element.end, element.steps
        while len(steps) < LONGEST_RUN and (found := DEEPER.match(text, end, self.limit)):
            if found.start(1) > end and self.grammar.phrase("determiners", "number_first").match(text, found.end()):
                break  # an item of a list in the sentence: "under Section 5 (i) the Buyer shall"
            end, steps = found.end(), (*steps, bare_step(found[1]))
        is_item = steps[-1].kind in ("", "item") and text[end - 1].isdigit()
        if is_item and text.startswith(")", end):  # "point 4)", but not "(see point 4)"
            earliest = max(end - LONGEST_ASIDE, 0)
            end += text.count("(", earliest, end) <= text.count(")", earliest, end)
        return element if end == element.end else Element(element.start, end, element.joiner, steps, element.is_plural)

    def without_loose_end(self, elements: list[Element]) -> list[Element]:
        """Drops the last numbers if they read as the sentence going on: "under Section 5(a), (b) the Seller may"."""
        text, phrase = self.text, self.grammar.phrase
        has_plural = any(element.is_plural for element in elements)
        while len(elements) > 1 and not (last := elements[-1]).steps[0].kind:
            if CLOSED.match(text, last.end) or phrase("of", "above", "below", "own").match(text, last.end):
                break
            follows_comma = "," in text[elements[-2].end : last.start] and elements[-2].joiner != ","
            is_item = last.steps[0].is_bracketed and (follows_comma or phrase("determiners").match(text, last.end))
            is_word = last.end - last.start == 1 and text[last.start].islower() and last.joiner == ","
            if not (is_word or (is_item and not has_plural)):
                break
            elements.pop()
        return elements


def unspoken_kind(step: Step, last: Step) -> str:
    """In the short form "§ 823 I 2", a Roman numeral is a paragraph, and a figure after it is a sentence."""
    if last.kind in ("§", "article") and step.key.strip("IVX") == "" and not step.is_bracketed:
        return "subprovision"
    return "passage" if last.kind == "subprovision" and not last.label and step.key.isdigit() else ""


def leads_outwards(step: Step, joiner: str, last: Step) -> bool:
    """After a comma, "comma 2, dell'articolo 4" does, and "dal comma 2, dall'articolo 4" goes on with a list."""
    return joiner == "of" and (not last.kind or RANKS[step.kind] < RANKS[last.kind])
