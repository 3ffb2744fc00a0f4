"""Opens zip files, such as a DOCX or a workbook, without unpacking more than a limit."""

import io
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lexspan.files.limits import LIMITS, MB, Limits
from lexspan.text.errors import InputError

DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError)
EXPORT_LIMITS = Limits(max_unpacked_size=LIMITS.max_file_size)  # an export may be as large zipped as plain


def open_zip(data: bytes, name: str, limits: Limits = EXPORT_LIMITS, counted: tuple[str, ...] = ("",)) -> ZipFile:
    """Only members whose names end in one of `counted` count towards the limit."""
    try:
        archive = ZipFile(io.BytesIO(data))
    except DAMAGE as error:
        raise InputError(f"{name}: damaged zip file ({error})") from error
    if sum(x.file_size for x in archive.infolist() if x.filename.endswith(counted)) > limits.max_unpacked_size * MB:
        raise limits.breach("max_unpacked_size", name)
    return archive


def read_member(archive: ZipFile, member: str, name: str) -> bytes:
    """Unpacks one file, up to its stated size. Only stored and deflated files are read, as zipfile caps only those."""
    try:
        info = archive.getinfo(member)
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise NotImplementedError("only deflate is read")
        with archive.open(info) as file:
            return file.read(info.file_size)
    except (KeyError, *DAMAGE) as error:
        raise InputError(f"{name}: damaged or encrypted zip file ({error})") from error


def members(archive: ZipFile, name: str, suffixes: tuple[str, ...]) -> Iterator[tuple[str, bytes]]:
    """The name and data of each visible file with one of these suffixes."""
    for path in sorted(map(PurePosixPath, archive.namelist())):
        if path.suffix.lower() in suffixes and not path.name.startswith("."):
            yield str(path), read_member(archive, str(path), name)
