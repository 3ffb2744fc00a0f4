"""An e-mail's subject and body, and those of the messages that it forwards."""

import codecs
import quopri
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from email import errors, message_from_bytes, policy
from email.message import EmailMessage, Message
from typing import cast

from lexspan.files.decoding import decode, decode_with_warnings
from lexspan.files.limits import Limits
from lexspan.readers.drafts import BETWEEN_BLOCKS
from lexspan.text.block import Block
from lexspan.text.document import Document
from lexspan.text.errors import InputError
from lexspan.text.warnings import DocumentWarning, short_list

TRANSFER_ENCODING = "Content-Transfer-Encoding"
ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")
DAMAGE = (
    errors.CloseBoundaryNotFoundDefect,
    errors.InvalidBase64CharactersDefect,
    errors.InvalidBase64LengthDefect,
    errors.InvalidBase64PaddingDefect,
    errors.MultipartInvariantViolationDefect,
)
SUPERSETS = {"iso-8859-1": "cp1252", "iso-8859-9": "cp1254", "gb2312": "gb18030"}  # what mail programs mean by these
SOFT_BREAK = re.compile(r"(?<!^--) \n(?=[^\n])>* ?", re.MULTILINE)  # of format=flowed; "-- " opens a signature
MOST_NAMED = 20  # attachments


def read_mail(data: bytes, name: str, limits: Limits) -> Document:
    if data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # an editor has saved it again
        data = decode(data, name).encode()
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    reader = MailReader(name, limits)
    try:
        parts = list(reader.message(data))
    except InputError:
        raise
    except (RecursionError, LookupError, ValueError, AttributeError) as error:  # from the parser, on broken headers
        raise InputError(f"{name}: damaged e-mail ({type(error).__name__})") from error
    return joined(parts, reader.warnings())


class MailReader:
    def __init__(self, name: str, limits: Limits) -> None:
        self._name, self._limits = name, limits
        self._attachments: list[str] = []
        self._guesses: list[DocumentWarning] = []  # at the encodings of its parts
        self._is_damaged = False

    def message(self, data: bytes) -> Iterator[Document]:
        return self._subject_and_body(message_from_bytes(data.lstrip(), policy=policy.default))

    def _subject_and_body(self, message: EmailMessage) -> Iterator[Document]:
        subject = " ".join(str(message.get("Subject", "")).split())
        lost = DocumentWarning("some characters of its subject are unknown, and show as �", "unknown_characters")
        yield Document(subject, warnings=[lost] if "�" in subject else [])
        yield from self._body(message)

    def _body(self, part: EmailMessage) -> Iterator[Document]:
        kind, filename = part.get_content_type(), part.get_filename() or ""
        inner = cast(list[EmailMessage], part.get_payload()) if part.is_multipart() else []
        if kind in ENCRYPTED:
            raise InputError(f"{self._name}: it is encrypted or sealed; open it in a mail program, and save its text")
        if kind == "multipart/alternative" and inner:
            yield from fullest([list(self._body(version)) for version in inner])
        elif kind.startswith("multipart/") and inner:
            for each in inner:
                yield from self._body(each)
        elif kind in ("message/rfc822", "message/global") and inner:
            yield from self._forwarded(part, inner[0])
        elif filename.lower().endswith(".eml") and not inner:
            yield from self.message(content_of(part))
        elif kind.startswith(("text/plain", "text/html", "multipart/")) and not (filename and part.is_attachment()):
            yield self._html(part) if kind == "text/html" else self._plain(part)
        elif kind not in SIGNATURES:
            self._attachments.append(filename or f"one of the type {kind}")
        self._is_damaged |= any(isinstance(defect, DAMAGE) for defect in part.defects)

    def _forwarded(self, part: EmailMessage, message: EmailMessage) -> Iterator[Document]:
        """Some programs encode a forwarded message, against the standard. The parser then finds no headers in it."""
        if part.get(TRANSFER_ENCODING, "").strip().lower() != "base64" or message.keys():
            return self._subject_and_body(message)
        message[TRANSFER_ENCODING] = "base64"
        return self.message(content_of(message))

    def _plain(self, part: EmailMessage) -> Document:
        text = self._text_of(part).replace("\r\n", "\n")
        if str(part.get_param("format")).lower() == "flowed":
            text = SOFT_BREAK.sub("" if str(part.get_param("delsp")).lower() == "yes" else " ", text)
        return Document(text.strip())

    def _html(self, part: EmailMessage) -> Document:
        from lexspan.readers.html.reader import read_html  # slow to import

        # The byte order mark overrules any charset that the page itself declares.
        data = self._text_of(part).encode("utf-8-sig") if part.get_content_charset() else content_of(part)
        return read_html(data, self._name, self._limits)

    def _text_of(self, part: EmailMessage) -> str:
        """In the declared charset, unless the bytes are UTF-8 or do not fit it."""
        data, declared = content_of(part), part.get_content_charset("ascii")
        for charset in ([] if data.isascii() else ["utf-8-sig"]) + [SUPERSETS.get(declared, declared)]:
            with suppress(LookupError, UnicodeError):
                return data.decode(charset)
        text, warnings = decode_with_warnings(data, self._name)
        self._guesses += warnings
        return text

    def warnings(self) -> Iterator[DocumentWarning]:
        yield from self._guesses
        if self._is_damaged:
            yield DocumentWarning("it is cut off or damaged, so some of its text may be missing", "damaged")
        if names := self._attachments:
            yield DocumentWarning(f"its attachments were not read: {short_list(names, MOST_NAMED)}", "unread_part")


def content_of(part: Message) -> bytes:
    """Without its transfer encoding. Mail servers may pad lines with spaces, which the parser does not allow for."""
    encoding = str(part.get(TRANSFER_ENCODING, "")).strip().lower()
    del part[TRANSFER_ENCODING]
    part[TRANSFER_ENCODING] = "8bit" if encoding == "quoted-printable" else encoding
    data = cast(bytes, part.get_payload(decode=True))
    return quopri.decodestring(re.sub(rb"=[ \t]+(?=\r?\n)", b"=", data)) if encoding == "quoted-printable" else data


def fullest(versions: list[list[Document]]) -> list[Document]:
    """The first version, which is the plainest, unless it is a stub such as "This message needs an HTML viewer"."""
    lengths = [sum(len(part.text) for part in version) for version in versions]
    return next(version for version, length in zip(versions, lengths, strict=True) if length >= 0.8 * max(lengths))


def joined(parts: Sequence[Document], warnings: Iterator[DocumentWarning]) -> Document:
    every_warning = dict.fromkeys([*(warning for part in parts for warning in part.warnings), *warnings])
    parts = [part for part in parts if part.text]
    text = BETWEEN_BLOCKS.join(part.text for part in parts)
    if all(part.given_blocks is None for part in parts):
        return Document(text, warnings=every_warning)
    blocks: list[Block] = []
    start = 0
    for part in parts:
        blocks += [moved(block, start, len(blocks)) for block in part.blocks]
        start += len(part.text) + len(BETWEEN_BLOCKS)
    return Document(text, blocks, every_warning)


def moved(block: Block, characters: int, blocks: int) -> Block:
    """The block as it is after so many characters and blocks."""
    return block._replace(
        start=block.start + characters,
        end=block.end + characters,
        mark=block.mark and (block.mark[0] + characters, block.mark[1] + characters),
        parent=None if block.parent is None else block.parent + blocks,
        cells=tuple((start + characters, end + characters) for start, end in block.cells),
    )
