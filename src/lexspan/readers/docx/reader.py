"""A DOCX as Word shows it with all changes accepted, followed by its footnotes and endnotes.

It reads the XML with lxml, as the DOCX libraries lose the clause numbers that come from styles.
"""

from lexspan.files.limits import Limits
from lexspan.readers.docx.drawings import Diagrams
from lexspan.readers.docx.elements import by_attribute, child
from lexspan.readers.docx.lists import Lists
from lexspan.readers.docx.notes import FORMATS, Note, Notes
from lexspan.readers.docx.package import Package
from lexspan.readers.docx.styles import Styles
from lexspan.readers.docx.writer import Writer
from lexspan.readers.drafts import RAISED, Draft, document_from
from lexspan.readers.flow import SPACE
from lexspan.readers.joining import joined
from lexspan.text.document import Document
from lexspan.text.errors import InputError
from lexspan.text.warnings import DocumentWarning

PARTS = ("numbering", "styles", "settings", "footnotes", "endnotes")


def read_docx(data: bytes, name: str, limits: Limits) -> Document:
    package = Package(data, name, limits)
    main = next((link.path for link in package.links("") if link.kind == "officeDocument"), None)
    if main is None or (body := child(package.part(main), "body")) is None:
        raise InputError(f"{name}: a zip file, but no Word document")
    if body.find(".//{*}altChunk") is not None:
        raise InputError(f"{name}: part of its text is an embedded file; open it in Word and save it again")
    links = package.links(main)
    paths = {link.kind: link.path for link in links if link.kind != "settings" or link.path in package.paths}
    parts = {kind: package.part(paths[kind]) for kind in PARTS if kind in paths}

    warnings: list[DocumentWarning] = []
    styles, notes = Styles(parts.get("styles")), Notes(body, parts.get("settings"), warnings)
    lists = Lists(parts.get("numbering"), styles)
    writer = Writer(styles, lists, notes, Diagrams(package, links, warnings), warnings)
    drafts = writer.drafts_of(body)
    for kind in FORMATS:
        stored = by_attribute(parts.get(f"{kind}s"), kind, "id")
        marks = {note: mark for note, mark in notes.marks.items() if note.kind == kind}
        for note, mark in marks.items():
            if note.id in stored:
                drafts += as_footnote(writer.drafts_of(stored[note.id]), note, mark)
        if missing := [mark for note, mark in marks.items() if note.id not in stored]:
            message = f"the file lacks the text of {len(missing)} of its {kind}s, first that of {missing[0]}"
            warnings.append(DocumentWarning(message, "damaged"))
    if not drafts and next(body.iter("{*}drawing", "{*}imagedata"), None) is not None:
        raise InputError(f"{name}: it has pictures and no text, as a scan has; run OCR on it first")
    return document_from(drafts, dict.fromkeys(warnings))


def as_footnote(drafts: list[Draft], note: Note, mark: str) -> list[Draft]:
    """A mark that the author typed is in the note's text already."""
    if mark and drafts:
        typed = [own for own in (mark, mark.translate(RAISED)) if drafts[0].text.startswith(own)]
        if not typed:
            drafts[0] = joined([Draft(mark), drafts[0]], SPACE)
        drafts[0].number = typed[0] if typed else mark
    for draft in drafts:
        draft.kind, draft.level, draft.note = "footnote", 0, note
    return drafts
