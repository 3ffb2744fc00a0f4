"""Akoma Ntoso 2.0 and 3.0: acts, bills and judgments."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from lexspan.readers.flow import walk
from lexspan.readers.xml.schema import LONGEST_HEAD, Schema, assign, cut_opening, enclose, head_from, made, opening_of

DIVISIONS = "book tome part subpart title subtitle chapter subchapter division subdivision section article rule"
PROVISIONS = "subsection paragraph subparagraph clause subclause subrule alinea list sublist level proviso transitional"
QUOTED = "quotedStructure embeddedStructure quotedText embeddedText subFlow"
NO_MAIN_PARAGRAPHS = {"meta", "header", "table", "authorialNote", "toc", *QUOTED.split()}
FIGURES = re.compile(r"\d+(?:\.\d+)*[A-Za-z]?")


def prepare(root: Element) -> None:
    for element in list(root.iter()):
        if element.get("startQuote") or element.get("endQuote"):
            enclose(element, element.get("startQuote", ""), element.get("endQuote", ""))
        if element.tag in ("attachments", "components"):
            for part in element:
                if not part.tag.endswith("Ref"):
                    promote_title(assign(part, "addition"))
        elif element.tag == "ol":
            for count, item in enumerate(element.findall("li"), 1):
                item.insert(0, made("number", f"{item.get('value', count)}."))
                item[0].tail, item.text = item.text, None
        elif element.tag == "hcontainer" and element.get("name") in ("schedule", "annex", "appendix"):
            assign(element, "addition")
            for number in element.findall("num"):
                assign(number, "label")
        elif element.tag == "hcontainer" and element.get("name") == "definition":
            assign(element, "entry")
        elif element.tag == "hcontainer" and element.get("name") == "schedules":
            assign(element, "block")
        drop_repeated_number(element)
    for body in (*root.iter("judgmentBody"), *root.iter("judgementBody")):  # the second is how 2.0 spells it
        mark_paragraphs(body)


def drop_repeated_number(unit: Element) -> None:
    """Normattiva's texts open with the number that `num` holds too."""
    number = unit.find("num")
    text = None if number is None else next((own for own in unit if own.tag in ("content", "list", "intro")), None)
    if number is not None and text is not None:
        printed = opening_of(number)
        if printed.endswith((".", ")")) and opening_of(text).startswith(f"{printed} "):
            cut_opening(text, printed)


def promote_title(part: Element) -> None:
    """A part that has no heading is named by its first line, if that is a short one outside any numbered unit."""
    path = [part]
    while path[-1] is part or path[-1].tag not in ("p", "block"):
        first = next((own for own in path[-1] if own.tag != "meta" and opening_of(own)), None)
        if first is None or first.tag in ("num", "heading", "table", *QUOTED.split()):
            if first is not None and path[-1].tag in ("hcontainer", *DIVISIONS.split()):
                assign(part, "unit")  # what it holds has a name of its own
            return
        path.append(first)
    if len(opening_of(path[-1])) < LONGEST_HEAD // 2:
        path[-2].remove(path[-1])
        part[:0] = head_from(path[-1])


def mark_paragraphs(body: Element) -> None:
    """Courts' parsers also tag numbered headings, quotations and stray items as paragraphs.

    So the main paragraphs of each opinion are the longest rising run of the numbers that have the commonest form.
    """
    opinions = {opinion: outermost_numbers(opinion) for opinion in body}
    forms = Counter(form_of(unit, number) for own in opinions.values() for unit, number in own.items())
    main_form = next((form for form, _ in forms.most_common() if form), None)
    earlier: set[str] = set()
    for opinion, numbers in opinions.items() if main_form else ():
        main = rising_run({unit: number for unit, number in numbers.items() if form_of(unit, number) == main_form})
        for unit in numbers:
            assign(unit, "uncited")
        for unit in main:
            assign(unit, "paragraph")
        if main and numbers[main[0]] in earlier:  # a separate opinion that counts anew
            assign(opinion, "addition")
            promote_title(opinion)
        earlier.update(numbers[unit] for unit in main)


def outermost_numbers(opinion: Element) -> dict[Element, str]:
    """Those that lie in no numbered paragraph, less any period."""
    numbers = {}

    def visit(element: Element) -> Iterator[Element]:
        if (number := element.find("num")) is not None:
            numbers[element] = opening_of(number).rstrip(".")
        if element.tag not in NO_MAIN_PARAGRAPHS and not form_of(element, numbers.get(element, "")):
            yield from element

    walk(opinion, visit)
    return numbers


def form_of(unit: Element, number: str) -> str:
    """Such as "1" or "[1]". It is empty for what can be no main paragraph."""
    is_group = unit.find("heading") is not None and unit.find("paragraph/num") is not None
    is_paragraph = unit.tag in ("paragraph", "subparagraph") and not is_group
    return FIGURES.sub("1", number) if is_paragraph and FIGURES.search(number) else ""


def rising_run(numbers: dict[Element, str]) -> list[Element]:
    """The longest increasing subsequence, by patience sorting."""
    values = {unit: ([*map(int, re.findall(r"\d+", number))], number) for unit, number in numbers.items()}
    lasts: list[Element] = []  # of the best run of each length
    before: dict[Element, Element] = {}
    for unit, value in values.items():
        length = bisect_left(lasts, value, key=values.__getitem__)
        lasts[length : length + 1] = [unit]
        if length:
            before[unit] = lasts[length - 1]
    run = lasts[-1:]
    while run and run[-1] in before:
        run.append(before[run[-1]])
    return run[::-1]


AKOMA_NTOSO = Schema(
    "Akoma Ntoso",
    lambda tag, _: tag == "akomaNtoso",
    {
        "skip": "meta del img",
        "elsewhere": "componentRef documentRef",
        "block": "content intro wrapUp wrap blockList ul ol",
        "text": "block listIntroduction listWrapUp listConclusion crossHeading subheading tocItem",
        "inline": "ref mref rref def term abbr ins inline mod date eop noop",
        "spaced": "marker eol docType docNumber docDate docTitle",
        "unit": f"{DIVISIONS} {PROVISIONS} hcontainer recital tblock",
        "entry": "item point indent li",
        "number": "num",
        "label": " ".join(f"{division}/num" for division in DIVISIONS.split()),
        "heading": "heading",
        "aside": "coverPage preface header conclusions",
        "quoted": QUOTED,
        "contents": "toc",
        "note": "authorialNote",
        "stored note": "note",
        "reference": "noteRef",
    },
    prepare,
)
