"""United States Legislative Markup 1 and 2: the Code, bills, public laws and compilations."""

from xml.etree.ElementTree import Element

from lexspan.readers.xml.schema import GAP, Schema, assign

NAMESPACES = ("xml.house.gov/schemas/uslm", "schemas.gpo.gov/xml/uslm")
DIVISIONS = "title subtitle division subdivision chapter subchapter part subpart article subarticle"
PROVISIONS = "section subsection paragraph subparagraph clause subclause item subitem subsubitem level"


def prepare(root: Element) -> None:
    for element in root.iter():
        if element.get("display") == "no" or element.get("changed") == "deleted":
            assign(element, "skip")
        elif element.tag == "note" and element.get("type") in ("footnote", "endnote"):
            assign(element, "stored note")
        elif element.tag == "ref" and "footnoteRef" in element.get("class", ""):
            assign(element, "reference")
        elif element.tag == "num" and (element.text or "").endswith(")"):
            element.set(GAP, "")  # as in "(b)(1)"


USLM = Schema(
    "USLM",
    lambda _, namespace: any(own in namespace for own in NAMESPACES),
    {
        "skip": "meta slugLine page line centerRunningHead leftRunningHead rightRunningHead ear deletedText img",
        "text": "content chapeau continuation text subheading crossHeading docTitle officialTitle enactingFormula "
        "resolvingClause recital sourceCredit referenceItem headingItem action signature",
        "inline": "inline ref date term shortTitle amendingAction addedText ins",
        "spaced": "designator label target signature/name signature/role",
        "lead": "preface/type endorsement/type",
        "unit": f"{DIVISIONS} {PROVISIONS} preliminary compiledAct courtRules courtRule reorganizationPlans "
        "reorganizationPlan appropriations",
        "entry": "listItem definition",
        "addition": "appendix schedule",
        "number": "num",
        "label": " ".join(f"{division}/num" for division in DIVISIONS.split()),
        "heading": "heading",
        "aside": "preface notes note statutoryNote changeNote legislativeHistory endorsement",
        "quoted": "quotedContent quotedText editorialNote",
        "contents": "toc index",
        "stored note": "footnote endnote sidenote",
        "table": "layout",
        "row": "layout/header layout/tocItem",
        "cell": "column",
    },
    prepare,
)
