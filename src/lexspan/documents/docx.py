"""The text of a DOCX as Word shows it with all changes accepted, followed by its footnotes and endnotes.

It reads the XML with lxml, as the DOCX libraries lose the clause numbers that come from styles.
"""

import io
import posixpath
from zipfile import ZipFile

from lxml import etree

from lexspan.core.archives import open_zip, read_member
from lexspan.core.errors import InputError
from lexspan.core.limits import Limits
from lexspan.documents.docx_numbering import Element, Numbering, attribute
from lexspan.documents.flow import CELL, LINE, PARAGRAPH, Flow, numeral

# Deleted text, the second copy of a text box, and properties, which hold tab stops.
UNSEEN = ("del", "moveFrom", "Fallback", "pPr")
HIDING = ("vanish", "strike", "dstrike")
CHARACTERS = {"noBreakHyphen": "-"}
SYMBOLS = {"F0FE": "☑", "F0FD": "☒", "F078": "☒", "F0A8": "☐", "F06F": "☐", "F0FC": "✓", "F0B7": "•"}  # by font codes
NOTES = {"footnote": "1", "endnote": "i"}  # with the series that numbers them


class Package:
    def __init__(self, data: bytes, name: str, limits: Limits) -> None:
        self._name, self._limits = name, limits
        self._archive: ZipFile = open_zip(data, name, limits, counted=(".xml", ".rels"))

    def part(self, path: str) -> Element:
        events = etree.iterparse(
            io.BytesIO(read_member(self._archive, path, self._name)),
            ("start", "end"),
            huge_tree=True,
            resolve_entities=False,
            remove_comments=True,
            remove_pis=True,
        )
        depth = 0
        try:
            for event, _ in events:
                depth += 1 if event == "start" else -1
                if depth > self._limits.max_nesting:
                    raise self._limits.breach("max_nesting", self._name)
        except etree.LxmlError as error:
            raise InputError(f"{self._name}: damaged DOCX ({path}: {error})") from error
        return events.root

    def related(self, path: str) -> dict[str, str]:
        """The XML parts that a part refers to, by their type."""
        folder, file = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        links = self.part(listing) if listing in self._archive.namelist() else []
        targets = {posixpath.basename(x.get("Type", "")): posixpath.join(folder, x.get("Target", "")) for x in links}
        return {kind: posixpath.normpath(x).lstrip("/") for kind, x in targets.items() if x.endswith(".xml")}


class Writer:
    def __init__(self, numbering: Numbering) -> None:
        self.flow, self._numbering = Flow(), numbering
        self.marks: dict[str, dict[str, str]] = {kind: {} for kind in NOTES}  # of the notes met, by their ids

    def write(self, root: Element) -> None:
        walk = etree.iterwalk(root, ("start", "end"))
        for event, element in walk:
            tag = tag_of(element)
            if is_unseen(element, tag):
                if event == "start":
                    walk.skip_subtree()
            elif event == "start":
                self._start(element, tag)
            elif tag == "tr":
                self.flow.close_row()
            elif tag == "p" and not is_joined(element):
                self.flow.end_paragraph()

    def _start(self, element: Element, tag: str) -> None:
        if tag == "t" or tag in CHARACTERS:
            self.flow.write(CHARACTERS.get(tag, element.text or ""), superscript=is_superscript(element))
        elif tag == "sym":
            self.flow.write(SYMBOLS.get((attribute(element, ".", "char") or "").upper(), "\ufffd"))
        elif tag == "p":
            if is_counted(element) and (number := self._numbering.next_for(element)):
                self.flow.write(number)
                self.flow.part(CELL)
        elif tag in ("tab", "ptab"):
            self.flow.write(" ")
        elif tag in ("br", "cr"):
            self.flow.part(LINE)
        elif tag == "txbxContent":
            self.flow.part(PARAGRAPH)
        elif tag == "tr":
            self.flow.open_row()
        elif tag == "tc":
            self.flow.open_cell()
        elif (kind := tag.removesuffix("Reference")) != tag and kind in NOTES:
            mark = f"[{numeral(len(self.marks[kind]) + 1, NOTES[kind])}]"
            self.flow.write(self.marks[kind].setdefault(attribute(element, ".", "id") or "", mark))


def tag_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def is_superscript(text: Element) -> bool:
    return (text.text or "").isdigit() and attribute(text.getparent(), "rPr/vertAlign") == "superscript"


def is_unseen(element: Element, tag: str) -> bool:
    if tag == "r":
        hiding = element.iterfind("{*}rPr/*")
        return any(tag_of(x) in HIDING and attribute(x, ".") not in ("0", "false", "off") for x in hiding)
    return tag in UNSEEN or (tag == "tr" and element.find("{*}trPr/{*}del") is not None)


def is_joined(paragraph: Element) -> bool:
    """Whether its end was deleted, so that the next paragraph runs on."""
    return any(paragraph.find(f"{{*}}pPr/{{*}}rPr/{{*}}{change}") is not None for change in ("del", "moveFrom"))


def is_counted(paragraph: Element) -> bool:
    """Word gives no number to one that was deleted whole, or that only holds a section break."""
    has_text = any(paragraph.find(path) is not None for path in ("{*}r/{*}t", "{*}ins/{*}r/{*}t"))
    return has_text or not (is_joined(paragraph) or paragraph.find("{*}pPr/{*}sectPr") is not None)


def read_docx(data: bytes, name: str, limits: Limits) -> str:
    package = Package(data, name, limits)
    main = package.related("").get("officeDocument")
    if main is None or (body := package.part(main).find("{*}body")) is None:
        raise InputError(f"{name}: a zip file, but no Word document")
    if body.find(".//{*}altChunk") is not None:
        raise InputError(f"{name}: part of its text is an embedded file; open it in Word and save it again")
    wanted = ("numbering", "styles", *(f"{kind}s" for kind in NOTES))
    parts = {kind: package.part(path) for kind, path in package.related(main).items() if kind in wanted}
    writer = Writer(Numbering(parts.get("numbering"), parts.get("styles")))
    writer.write(body)
    for kind, marks in writer.marks.items():
        notes = {attribute(note, ".", "id"): note for note in parts.get(f"{kind}s", [])}
        for key in [key for key in marks if key in notes]:
            writer.flow.write(f"{marks[key]} ")
            writer.write(notes[key])
    if not (text := str(writer.flow)) and body.find(".//{*}drawing") is not None:
        raise InputError(f"{name}: it has pictures and no text, as a scan has; run OCR on it first")
    return text
