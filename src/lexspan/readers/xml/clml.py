"""The Crown Legislation Markup Language of legislation.gov.uk: primary, secondary and retained EU legislation."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from lexspan.readers.flow import walk
from lexspan.readers.xml.schema import GAP, Schema, assign, enclose, made, opening_of, whole_number, write_fractions
from lexspan.text.numerals import spelt

CHARACTERS = {"DotPadding": " ... ", "LinePadding": " — ", "Minus": "−"}  # the others are spaces
QUOTATION_MARKS = {"default": "“”", "double": "“”", "single": "‘’"}
SERIES = {"alpha": "a", "alphaupper": "A", "roman": "i", "romanupper": "I"}
FRAMES = {
    "parens": "({})",
    "parenRight": "{})",
    "brackets": "[{}]",
    "bracketRight": "{}]",
    "period": "{}.",
    "colon": "{}:",
}
BULLETS = {"bullet": "•", "dash": "—"}
GROUPED = {"P1group": "P1", "P2group": "P2", "P3group": "P3"}
Place = tuple[Element, bool, bool]  # with whether it is in secondary legislation, and whether in a schedule


def prepare(root: Element) -> None:
    walk((root, False, False), prepare_element)
    write_fractions(root, "Numerator", "Denominator")


def prepare_element(place: Place) -> Iterator[Place]:
    element, is_secondary, in_schedule = place
    match element.tag:
        case "Secondary":
            is_secondary = True
        case "Schedule":
            in_schedule = True
        case "BlockAmendment" | "BlockExtract":
            target = element.get("TargetClass") or element.get("SourceClass")
            is_secondary = target == "secondary" or (is_secondary and target != "primary")
            in_schedule = element.get("Context") == "schedule"
            marks = QUOTATION_MARKS.get(element.get("Format", "default"))
            if marks and not opening_of(element).startswith(("“", "‘", '"')):
                enclose(element, *marks)
        case "Character":
            element.text = CHARACTERS.get(element.get("Name", ""), " ")
        case "OrderedList" | "UnorderedList":
            number_items(element)
        case group if group in GROUPED:
            hand_title_down(element, is_above=is_secondary or in_schedule or group != "P1group")
    for number in element.findall("Pnumber"):
        punctuate(number, element.tag, is_secondary)
    return ((child, is_secondary, in_schedule) for child in element)


def punctuate(number: Element, provision: str, is_secondary: bool) -> None:
    """A section is printed as "1", a regulation as "1." or "1.—(1)", and what is below them as "(1)"."""
    before, after = ("(", ")") if provision != "P1" else ("", "." if is_secondary else "")
    printed = opening_of(number)
    if " " in printed and provision == "P1":  # as "Article 6" of retained EU law
        assign(number, "label")
    if "PuncBefore" in number.attrib or "PuncAfter" in number.attrib:
        before, after = number.get("PuncBefore", ""), number.get("PuncAfter", "")
    elif not printed[:1].isalnum() or not printed[-1:].isalnum() or " " in printed:
        return
    if printed:
        enclose(number, before, after)
    if provision == "P1" and is_secondary:
        number.set(GAP, "—")


def hand_title_down(group: Element, is_above: bool) -> None:
    """The title of a group with one provision is that provision's heading. It is printed above or after the number."""
    provisions, title = group.findall(GROUPED[group.tag]), group.find("Title")
    if len(provisions) == 1 and title is not None and (number := provisions[0].find("Pnumber")) is not None:
        group.remove(title)
        is_above = is_above and " " not in opening_of(number)
        provisions[0].insert(0 if is_above else list(provisions[0]).index(number) + 1, title)


def number_items(items: Element) -> None:
    decoration, series = items.get("Decoration", ""), SERIES.get(items.get("Type", "").lower(), "1")
    for count, item in enumerate(items.findall("ListItem"), whole_number(items.get("Start"), 1)):
        if items.tag == "UnorderedList":
            number = BULLETS.get(decoration, "")
        elif (number := item.get("NumberOverride") or spelt(count, series)).isalnum():
            number = FRAMES.get(decoration, "{}").format(number)
        item.insert(0, made("number", number))


CLML = Schema(
    "CLML",
    lambda _, namespace: "legislation.gov.uk/namespaces/legislation" in namespace,
    {
        "skip": "Metadata Resources Image",
        "elsewhere": "IncludedDocument",
        "text": "Text AppendText LongTitle DateText Reference Subtitle ContentsTitle PersonName JobTitle Department",
        "inline": "Emphasis Strong SmallCaps Uppercase Underline Span Term Definition Abbreviation Acronym Citation "
        "CitationSubRef InternalLink ExternalLink InlineAmendment InlineExtract Addition Substitution Repeal Character",
        "spaced": "Fraction",
        "lead": "ContentsNumber MadeDate/Text LaidDate/Text ComingIntoForce/Text",
        "super": "Superior",
        "sub": "Inferior",
        "unit": "Group Part Chapter Pblock PsubBlock P1group P2group P3group P1 P2 P3 P4 P5 P6 P7 "
        "EUPart EUTitle EUChapter EUSection EUSubsection Division",
        "entry": "ListItem",
        "addition": "Schedule Appendix",
        "wrapper": "TitleBlock",
        "number": "Pnumber Division/Number",
        "label": "Number",
        "heading": "Title",
        "aside": "PrimaryPrelims SecondaryPrelims BlockAmendment BlockExtract Tabular Figure Form Formula "
        "SignedSection ExplanatoryNotes EarlierOrders Versions",
        "block": "EUPrelims Schedules",
        "contents": "Contents",
        "stored note": "Footnote MarginNote Commentary",
        "reference": "FootnoteRef MarginNoteRef CommentaryRef",
    },
    prepare,
)
