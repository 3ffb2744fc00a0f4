"""Makes the PDF and DOCX files that the tests read."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from fpdf import FPDF

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def pdf(*pages, password=None):
    """Each page is a list of lines, and each line its x, y, text and perhaps size, in points."""
    file = FPDF(unit="pt")
    if password is not None:
        file.set_encryption(owner_password="owner", user_password=password)
    for lines in pages:
        file.add_page()
        for x, y, text, *size in lines:
            file.set_font("courier", size=size[0] if size else 10)
            file.text(x, y, text)
    return bytes(file.output())


def column(text, x=100, y=100, size=10):
    return [(x, y + 1.2 * size * number, line, size) for number, line in enumerate(text.split("|")) if line]


def docx(body, **parts):
    def links(targets):
        each = "".join(f'<Relationship Type="{LINK}/{kind}" Target="{path}"/>' for kind, path in targets.items())
        return f"<Relationships>{each}</Relationships>"

    with ZipFile(data := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("_rels/.rels", links({"officeDocument": "word/document.xml"}))
        archive.writestr("word/_rels/document.xml.rels", links({kind: f"{kind}.xml" for kind in parts}))
        for kind, xml in {"document": f"<w:body>{body}</w:body>", **parts}.items():
            archive.writestr(f"word/{kind}.xml", f'<w:{kind} xmlns:w="{WORD}">{xml}</w:{kind}>')
    return data.getvalue()


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"
