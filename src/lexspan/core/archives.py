"""Opens zip files, such as workbooks, without unpacking more than a document may hold."""

import io
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath
from zipfile import BadZipFile, ZipFile

from lexspan.core.errors import InputError
from lexspan.core.inputs import LARGEST_DOCUMENT

DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError)


def open_zip(data: bytes, name: str) -> ZipFile:
    """zipfile never unpacks more of a member than its stated size."""
    try:
        archive = ZipFile(io.BytesIO(data))
    except DAMAGE as error:
        raise InputError(f"{name}: damaged zip file ({error})") from error
    if sum(member.file_size for member in archive.infolist()) > LARGEST_DOCUMENT:
        raise InputError(f"{name}: it unpacks to more than {LARGEST_DOCUMENT // 10**6} MB")
    return archive


def members(archive: ZipFile, name: str, suffixes: tuple[str, ...]) -> Iterator[tuple[str, bytes]]:
    """The name and data of each visible file with one of these suffixes."""
    for path in sorted(map(PurePosixPath, archive.namelist())):
        if path.suffix.lower() in suffixes and not path.name.startswith("."):
            try:
                yield str(path), archive.read(str(path))
            except (KeyError, *DAMAGE) as error:
                raise InputError(f"{name}: damaged or encrypted zip file ({error})") from error
