"""Tells references from what only looks like one, and finds the numbers that a text prints though they are no units."""

import re
from bisect import bisect
from functools import cached_property
from itertools import chain

from lexspan.outline.links.instruments import Whose
from lexspan.outline.links.mentions import Mention
from lexspan.outline.links.numbering import Numbering
from lexspan.outline.links.paths import Cited
from lexspan.outline.links.steps import PROVISIONS, Step, key_of
from lexspan.text.letters import CAPITAL

REACH = 3000  # characters around a reference in which an item within a sentence is looked for
AFTER_A_HEAD = re.compile(r"""[.:]?[^\S\n]*(?:\n|\Z|\t|[–—-]\s*(\w)|["“(\[]?(\w)|\.{3})""")
SENTENCE = re.compile(rf"\. {CAPITAL}")
TITLE = re.compile(r"\.?\s+[A-Z][a-z]")
# A number that opens a line or a sentence, before a word.
HEAD = re.compile(r"""[\n.:;](?:(?<=\n)|\s)[^\S\n]*+["“\[]?\(?(\d[\w.]*+|[A-Z]\b|[IVX]+\b)[.)]*\s+["“(]?(\w)""")
DECIMAL_HEAD = re.compile(r" (\d\d?(?:\.\d\d?)++)\.?\s+(\w)")  # anywhere in a line


class Lookalikes:
    def __init__(self, numbering: Numbering, mentions: list[Mention]) -> None:
        self.numbering, self.text = numbering, numbering.outline.text
        self.starts, self.ends = [own.start for own in mentions], [own.end for own in mentions]
        self.heads = {own.start: own.cited[0].path[-1] for own in mentions if self.is_head(own)}

    def is_reference(self, cited: Cited, targets: list[int], whose: Whose, unit: int) -> bool:
        """Some forms are one only if they lead to a unit: "the second part", "no. 5", "(a) above"."""
        first, numbering = cited.path[0], self.numbering
        if cited.start in self.heads and (whose != "other" or first.kind == "annex"):
            # The note under a schedule's title is a reference: "Section 7".
            is_note = self.text.startswith(("\r", "\n"), cited.end) and first.kind != "annex" and len(targets) == 1
            return is_note and numbering.scope_around(unit) != numbering.scopes[targets[0]]
        if first.kind == "passage" or not first.key:
            leads = (own for own in cited.path if own.key or own.pointer in ("preceding", "following"))
            if all(own.kind == "passage" for own in leads):
                return False
        roles = numbering.grammar.roles(first.label)
        if "number_signs" in roles and self.follows_name(cited.start):
            return False
        if targets or (len(cited.path) > 1 and cited.path[-1].key):
            return True
        if not (first.key and first.kind) or "number_signs" in roles or "instruments" in roles:
            return False
        return not first.is_ordinal or (whose == "other" and first.kind in PROVISIONS)

    def follows_name(self, start: int) -> bool:
        """As the "nº" of "Lei nº 5" and of "23 aprile 2001, n. 290" does."""
        word = "".join(self.text[max(start - 30, 0) : start].split()[-1:])
        roles = self.numbering.grammar.roles(word)
        is_name = "instruments" in roles or word.endswith(")") or word.rstrip(",")[-4:].isdigit()
        return is_name or (word[:1].isupper() and "common" not in roles)

    def is_head(self, mention: Mention) -> bool:
        """Whether it opens a line as a unit's number would: a page's footer "Exhibit A", or a quoted "Art. 5."."""
        start, text = mention.start, self.text
        if len(mention.cited) > 1 or text[start].islower() or not mention.cited[0].path[0].kind:
            return False
        lead = text[max(start - 100, 0) : start]
        before = lead.rstrip(' \t\xa0"“„«‘[(')
        if not before and mention.cited[0].path[0].kind == "annex":
            return True  # the label under which the document was filed
        if before and before[-1] != "\n":  # some texts have lost their line breaks
            if before[-1].isdigit() and TITLE.match(text, mention.end):
                return True  # after a page's number
            if before[-1] == "." and mention.cited[0].path[-1].kind == mention.last_kind == "subprovision":
                return bool(SENTENCE.match(text, mention.end))  # the Danish "Stk. 2."
            return text[start : mention.end].isupper() and text[start].isalpha() and not lead[-20:].isupper()
        if not (found := AFTER_A_HEAD.match(text, mention.end)):
            return False
        wraps = before.count("\n", len(before.rstrip())) == 1 and before.rstrip()[-1:].islower()
        initial = found[1] or found[2]
        return not initial or not (initial.islower() or wraps)

    def is_item_in_sentence(self, step: Step, at: int, unit: int, with_children: bool = False) -> bool:
        """Whether the unit's text has the number near `at`, as in "if (i) it is late or (ii) it is lost"."""
        outline, printed = self.numbering.outline, f"({step.key})"
        start, end = (outline.head_ends[unit], outline.ends[unit]) if unit >= 0 else (0, len(self.text))
        found, end = max(start, at - REACH) - 1, min(end, at + REACH)
        while (found := self.text.find(printed, found + 1, end)) >= 0:
            is_apart = self.text[found - 1].isspace() and (
                with_children or self.numbering.outline.unit_at(found) == unit
            )
            if is_apart and not (self.is_cited(found) or is_spelt_out(step, self.text, found)):
                return True
        return False

    def is_printed(self, step: Step, needs_label: bool = False) -> bool:
        """Whether a head or a sentence opens with the number."""
        if (step.label[:3], step.key) in self.labelled:
            return True
        return not (step.kind == "annex" or (needs_label and "." not in step.key)) and step.key in self.bare

    @cached_property
    def labelled(self) -> set[tuple[str, str]]:
        names = [name for name in self.numbering.names if name and name.kind]
        return {(own.label[:3], own.key) for own in self.heads.values()} | {(own.label[:3], own.key) for own in names}

    @cached_property
    def bare(self) -> set[str]:
        units = set(self.numbering.outline.starts)
        heads = (
            found for found in chain(HEAD.finditer(self.text), DECIMAL_HEAD.finditer(self.text)) if found[2].isupper()
        )
        loose = (found for found in heads if not {found.start(1), found.start(1) - 1} & units)
        return {key_of(found[1]) for found in loose if not self.is_cited(found.start(1))}

    def is_cited(self, at: int) -> bool:
        mention = bisect(self.starts, at) - 1
        return mention >= 0 and at < self.ends[mention]


def is_spelt_out(step: Step, text: str, at: int) -> bool:
    """As the "(3)" of "three (3) days" is."""
    words = text[max(at - 20, 0) : at].split()
    return bool(words) and words[-1].isalpha() and key_of(words[-1]) == step.key
