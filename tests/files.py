"""Makes the DOCX files that the tests read."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def docx(body, **parts):
    def links(targets):
        each = "".join(
            f'<Relationship Id="{kind}" Type="{LINK}/{kind}" Target="{path}"/>' for kind, path in targets.items()
        )
        return f"<Relationships>{each}</Relationships>"

    with ZipFile(data := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("_rels/.rels", links({"officeDocument": "word/document.xml"}))
        archive.writestr("word/_rels/document.xml.rels", links({kind: f"{kind}.xml" for kind in parts}))
        for kind, xml in {"document": f"<w:body>{body}</w:body>", **parts}.items():
            archive.writestr(f"word/{kind}.xml", f'<w:{kind} xmlns:w="{WORD}">{xml}</w:{kind}>')
    return data.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def sentences(result):
    return [result["text"][span["start"] : span["end"]] for span in result["spans"]]


def blocks(document):
    """The kind, level, number and text of each."""
    return [
        (block.kind, block.level, block.number, document.text[block.start : block.end]) for block in document.blocks
    ]


def notes(document):
    """The text of each footnote, with its mark and the word before that."""
    found = [block for block in document.blocks if block.kind == "footnote"]
    return [
        (document.text[: x.mark[1]].split()[-1], document.text[slice(*x.mark)], document.text[x.start : x.end])
        for x in found
    ]


def tree(document):
    """The last word of each block, and after a "<" that of its parent."""
    names = [document.text[block.start : block.end].split()[-1] for block in document.blocks]
    parents = ["" if block.parent is None else f"<{names[block.parent]}" for block in document.blocks]
    return ", ".join(name + parent for name, parent in zip(names, parents, strict=True))
