"""Makes the PDF files that the tests read."""

import io
import zlib

from fpdf import FPDF
from pypdfium2 import PdfDocument

FONTS = "Times-Roman Times-Bold Courier Helvetica"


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


def shown(x, y, text, size=10, font="Courier", state=""):
    """The operators that show a text, with y counted down from the top. Courier's letters are 0.6 sizes wide."""
    escaped = text.replace("(", r"\(").replace(")", r"\)")
    return f"q BT /{font} {size} Tf {state} 1 0 0 1 {x} {842 - y} Tm ({escaped}) Tj ET Q\n"


def block(text, x=72, y=100, size=10, font="Courier"):
    return "".join(shown(*line, font) for line in column(text, x, y, size))


def rule(left, top, right, bottom):
    return f"{left} {842 - top} m {right} {842 - bottom} l S\n"


def stream(data, entries="/Filter/FlateDecode"):
    return b"<</Length %d%b>>\nstream\n%b\nendstream" % (len(data), entries.encode(), data)


def form(operators, entries=""):
    """A form XObject, or an annotation's appearance, as large as the page."""
    return stream(operators.encode(), f"/Subtype/Form/BBox[0 0 595 842]{entries}")


def picture(data):
    """An image XObject that shows the first page of a file."""
    image = PdfDocument(data)[0].render(200 / 72, grayscale=True).to_pil()
    entries = f"/Subtype/Image/Width {image.width}/Height {image.height}/ColorSpace/DeviceGray/BitsPerComponent 8"
    return stream(zlib.compress(image.tobytes()), entries + "/Filter/FlateDecode")


def drawn(*pages, page_entries="", catalog_entries="", extra=(), resources=""):
    """Each page is its operators, or its whole stream as bytes. The `extra` objects are numbered from 3."""
    first = 3 + len(extra)
    fonts = "".join(f"/{x}<</Type/Font/Subtype/Type1/BaseFont/{x}/Encoding/WinAnsiEncoding>>" for x in FONTS.split())
    fonts += "/Mapped<</Type/Font/Subtype/Type1/BaseFont/Symbol/ToUnicode 3 0 R>>" if extra else ""
    resources += f"/Font<<{fonts}>>"
    kids = " ".join(f"{first + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{catalog_entries}>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 595 842]/Resources<<{resources}>>>>",
        *extra,
    ]
    for page in pages:
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R{page_entries}>>")
        objects.append(page if isinstance(page, bytes) else stream(zlib.compress(page.encode("cp1252"))))
    data, places = bytearray(b"%PDF-1.4\n"), []
    for number, body in enumerate(objects, 1):
        places.append(b"%010d 00000 n \n" % len(data))
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body if isinstance(body, bytes) else body.encode())
    table = b"xref\n0 %d\n0000000000 65535 f \n%b" % (len(objects) + 1, b"".join(places))
    return bytes(
        data + table + b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF" % (len(places) + 1, len(data))
    )


def scanned(data, rotation=0, cover=None, layer=None):
    """A picture of the first page, perhaps after a page of text, or with an invisible text on it."""
    picture = PdfDocument(data)[0].render(200 / 72, rotation=rotation, grayscale=True).to_pil()
    picture.save(saved := io.BytesIO(), "PNG")
    file = FPDF(unit="pt")
    file.set_font("courier", size=10)
    if cover:
        file.add_page()
        file.text(72, 300, cover)
    file.add_page(format=(picture.width * 72 / 200, picture.height * 72 / 200))
    file.image(saved, 0, 0, file.w, file.h)
    if layer:
        file.text_mode = "INVISIBLE"
        for x, y, text, _ in column(layer):
            file.text(x, y, text)
    return bytes(file.output())
