"""The XML of Justice Canada's consolidated acts and regulations."""

from xml.etree.ElementTree import Element

from lexspan.readers.xml.schema import Schema, enclose, nested, whole_number, write_fractions

DEEPEST_HEADING = 10


def prepare(root: Element) -> None:
    for element in list(root.iter()):
        if element.find("Heading") is not None:
            element[:] = nested((level_of(own), own) for own in element)
        elif element.tag == "HistoricalNote":
            for source in element[:-1]:
                enclose(source, "", ";")
    write_fractions(root, "Numerator", "Denominator")


def level_of(element: Element) -> int | None:
    """A Heading stands before its sections, and does not hold them."""
    if element.tag == "Heading":
        return min(whole_number(element.get("level"), 1), DEEPEST_HEADING) or 1
    return 0 if element.tag == "Schedule" else None


JUSTICE_CANADA = Schema(
    "Justice Canada's",
    lambda tag, namespace: tag in ("Statute", "Regulation", "Bill") and not namespace,
    {
        "skip": "RunningHead BillHistory BillNumber Parliament Identification/Chapter RegistrationDate "
        "ConsolidationDate LastAmendedDate LastModifiedDate GazettePart RegulationMakerOrder RecentAmendments Image",
        "text": "Text LongTitle ShortTitle HistoricalNote OriginatingRef Note FormulaText FormulaConnector Oath",
        "inline": "XRefExternal XRefInternal DefinedTermEn DefinedTermFr DefinitionRef Emphasis Language Repealed Ins",
        "spaced": "HistoricalNoteSubItem Leader LeaderRightJustified FormBlank Fraction",
        "lead": "FormulaTerm",
        "break": "LineBreak",
        "super": "Sup",
        "sub": "Sub",
        "unit": "Heading Section Subsection Paragraph Subparagraph Clause Subclause Subsubclause Provision",
        "entry": "Definition FormulaDefinition Item",
        "addition": "Schedule",
        "wrapper": "ScheduleFormHeading",
        "number": "Label",
        "label": "Heading/Label ScheduleFormHeading/Label",
        "heading": "MarginalNote TitleText",
        "aside": "Identification Introduction Order AmendedText ReadAsText QuotedText RelatedOrNotInForce FormGroup "
        "TableGroup",
        "contents": "TableOfProvisions AmendedContent",
        "stored note": "Footnote",
        "reference": "FootnoteRef",
    },
    prepare,
    signs=("Identification", "Section"),
)
