"""Tells the numbers that a text prints as heads or items, though its outline has no unit for them.

A head is no reference, and a reference to such a number is not broken.
"""

import re
from bisect import bisect
from functools import cached_property

from lexspan.outline.links.mentions import Mention
from lexspan.outline.links.numbering import Numbering
from lexspan.outline.links.steps import Step, key_of

REACH = 3000  # characters around a reference in which an item within a sentence is looked for
AFTER_A_HEAD = re.compile(r"""[.:]?[^\S\n]*(?:\n|\Z|\t|[–—-]\s*(\w)|["“(\[]?(\w)|\.{3})""")
# A number that opens a line or a sentence, before a word.
HEAD = re.compile(r"""(?:\n|[.:;]\s)[^\S\n]*+["“\[]?\(?(\d[\w.]*+|[A-Z]\b|[IVX]+\b)[.)]*\s+["“(]?(\w)""")


class Lookalikes:
    def __init__(self, numbering: Numbering, mentions: list[Mention]) -> None:
        self.numbering, self.text = numbering, numbering.outline.text
        self.starts, self.ends = [own.start for own in mentions], [own.end for own in mentions]
        self.heads = {own.start: own.cited[0].path[-1] for own in mentions if self.is_head(own)}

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
            mention = bisect(self.starts, found) - 1
            is_cited = mention >= 0 and found < self.ends[mention]
            is_apart = self.text[found - 1].isspace() and (with_children or self.numbering.unit_at(found) == unit)
            if is_apart and not (is_cited or is_spelt_out(step, self.text, found)):
                return True
        return False

    def is_printed(self, step: Step) -> bool:
        """Whether a head or a sentence opens with the number."""
        return (step.kind, step.key) in self.labelled or (step.kind != "annex" and step.key in self.bare)

    @cached_property
    def labelled(self) -> set[tuple[str, str]]:
        names = [name for name in self.numbering.names if name and name.kind]
        return {(own.kind, own.key) for own in (*self.heads.values(), *names)}

    @cached_property
    def bare(self) -> set[str]:
        units = set(self.numbering.outline.starts)
        heads = (found for found in HEAD.finditer(self.text) if found[2].isupper())
        return {key_of(found[1]) for found in heads if not {found.start(1), found.start(1) - 1} & units}


def is_spelt_out(step: Step, text: str, at: int) -> bool:
    """As the "(3)" of "three (3) days" is."""
    words = text[max(at - 20, 0) : at].split()
    return bool(words) and words[-1].isalpha() and key_of(words[-1]) == step.key
