"""Formex 4 of the EU's Publications Office: the Official Journal, consolidated texts and the Court's reports."""

import re
from xml.etree.ElementTree import Element

from lexspan.readers.xml.schema import (
    Role,
    Schema,
    assign,
    enclose,
    head_from,
    made,
    opening_of,
    write_fractions,
)

ROOTS = "ACT CONS.ACT CONS.DOC ANNEX CONS.ANNEX AGR GENERAL CORR JUDGMENT ORDER OPINION CONCLUSION"
ANNEXES = ("ANNEX", "CONS.ANNEX")
HIGHLIGHTS: dict[str, Role] = {"SUP": "super", "SUB": "sub"}
BULLETS = {"DASH": "—", "NDASH": "–", "BULLET": "•"}
OPERATORS = {"PLUS": "+", "MINUS": "−", "PLUSMINUS": "±", "MULT": "·", "CARTPROD": "×", "DIV": "/"}
OPERATORS |= {"EQ": "=", "NE": "≠", "LT": "<", "LE": "≤", "GT": ">", "GE": "≥", "AP": "≈", "EQV": "≡"}
BRACKETS = {"BRACKET": "()", "SQBRACKET": "[]", "BRACE": "{}", "BAR": "||"}
MOST_WORDS_OF_A_NUMBER = 3


def prepare(root: Element) -> None:
    for element in root.iter():
        drop_repealed(element)
    for element in list(root.iter()):
        kind = element.get("TYPE", "")
        match element.tag:
            case "QUOT.START" | "QUOT.END":
                write_quotation_mark(element)
            case "HT":
                assign(element, HIGHLIGHTS.get(kind, "inline"))
            case "NOTE":
                enclose(element, " (", ")")
                if element.get("NUMBERING") == "STAR":
                    element.set("marker", "*")
                if element.get("NOTE.REF") and not opening_of(element):
                    assign(element, "reference")
            case "LIST" if kind in BULLETS:
                for item in element.findall("ITEM"):
                    if item.find("NP") is None:
                        item.insert(0, made("number", BULLETS[kind]))
            case "DLIST":
                separator = element.get("SEPARATOR", "").strip()
                for term in element.findall("DLIST.ITEM/TERM"):
                    term.append(made("inline", separator if separator in ",:;" else f" {separator}"))
            case "TI.BLK" | "STI.BLK":  # a title between a table's rows
                cell = made("cell", element.text or "", element)
                element.text, element[:] = None, [cell]
            case "OP.MATH" | "OP.CMP":
                element.text = OPERATORS.get(kind, kind)
            case "EXPR" if kind in BRACKETS:
                enclose(element, *BRACKETS[kind])
            case "ROOT":
                enclose(element, "√(", ")")
            case "INCL.ELEMENT" if kind.upper().startswith(("FORMEX", "XML")):
                assign(element, "elsewhere")
            case "DIVISION" | "SUBDIV" | "GR.SEQ" | "ANNEX" | "CONS.ANNEX":
                part_title(element)
    write_fractions(root, "DIVIDEND", "DIVISOR")


def drop_repealed(parent: Element) -> None:
    """In a consolidated text, a pair of processing instructions encloses what a later act has deleted."""
    kept: list[Element] = []
    repealed: list[Element] = []
    closing = ""
    for child in parent:
        data = child.get("data", "")
        if repealed and not (child.tag == "?CLG.MDFC" and closing in data):
            repealed.append(child)
        elif child.tag == "?CLG.MDFO" and 'ACTION="DELETED"' in data and (name := re.search(r'\bID=("[^"]*")', data)):
            repealed, closing = [child], f"IDREF={name[1]}"
        else:
            kept.append(child)
            repealed = []
    parent[:] = kept + repealed  # with no closing instruction beside it, its extent is unknown


def write_quotation_mark(mark: Element) -> None:
    code = mark.get("CODE", "")
    character = chr(int(code, 16)) if re.fullmatch(r"[0-3][0-9A-Fa-f]{3}", code) else '"'
    enclose(mark, *((character, "") if mark.tag == "QUOT.START" else ("", character)))


def part_title(unit: Element) -> None:
    """A TITLE's first line may be a number, a heading or both."""
    title = unit.find("TITLE")
    if title is None or (first := title.find("TI")) is None:
        return
    lines = [line for line in first if not line.tag.startswith("?")]
    if not lines or (first.text or "").strip() or any(line.tag not in ("P", "NP") for line in lines):
        lines = [first]
    rest = [*lines[1:], *(own for own in title if own is not first)]
    is_short = len(opening_of(lines[0]).split()) <= MOST_WORDS_OF_A_NUMBER
    has_number = unit.find("NO.GR.SEQ") is not None
    if lines[0].tag == "NP":
        head = [assign(own, "heading") if own.tag == "TXT" else own for own in lines[0]]
    elif has_number:
        head = [assign(lines[0], "heading")]
    elif is_short and (unit.tag in ANNEXES or (unit.tag == "DIVISION" and rest)):
        head = [assign(lines[0], "label")]
    else:
        head = head_from(lines[0])
    assign(title, "wrapper")[:] = [*head, *(assign(line, "heading") for line in rest)]


FORMEX = Schema(
    "Formex",
    lambda tag, _: tag in ROOTS.split(),
    {
        "skip": "BIB.INSTANCE BIB.DOC BIB.JUDGMENT BIB.ORDER BIB.OPINION BIB.CONCLUSION INFO.CONSLEG INFO.PROD "
        "FAM.COMP GR.MOD.ACT GR.CORRIG CURR.TITLE INCL.ELEMENT",
        "block": "LIST DLIST CONSID",
        "text": "P ALINEA TXT TI STI VISA PREAMBLE.INIT PREAMBLE.FINAL GR.CONSID.INIT DEFINITION ITEM.CONT KEYWORD",
        "inline": "DATE FT REF.DOC REF.DOC.OJ LINK QUOT.START QUOT.END EXPR ROOT",
        "spaced": "OP.MATH OP.CMP FRACTION FORMULA ITEM.REF",
        "lead": "TERM NO.ITEM",
        "break": "BR",
        "super": "EXPONENT",
        "sub": "IND",
        "unit": "DIVISION SUBDIV ARTICLE PARAG NP GR.SEQ",
        "entry": "ITEM DLIST.ITEM",
        "addition": "ANNEX CONS.ANNEX",
        "paragraph": "NP.ECR",
        "wrapper": "ITEM/NP",
        "number": "NO.PARAG NO.P NO.GR.SEQ PREFIX",
        "label": "TI.ART",
        "heading": "STI.ART",
        "aside": "TITLE QUOT.S GR.ANNOTATION ANNOTATION FINAL JURISDICTION PARTIES",
        "contents": "TOC",
        "note": "NOTE",
        "stored note": "GR.NOTES/NOTE",
        "table": "TBL",
        "row": "ROW TI.BLK STI.BLK",
        "cell": "CELL",
    },
    prepare,
    signs=("BIB.INSTANCE", "ENACTING.TERMS", "CONTENTS", "TI", "TI.ART", "NO.P"),
)
