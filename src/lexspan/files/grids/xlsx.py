"""Reads an XLSX workbook. No library gives its formats, merges and uncalculated formulas without filling each gap."""

import io
import posixpath
import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter, range_boundaries
from openpyxl.utils.datetime import from_ISO8601
from openpyxl.utils.escape import unescape

from lexspan.files.archives import read_member
from lexspan.files.grids.grid import Grid, Merge
from lexspan.files.grids.numbers import cell_of, without_midnight

TRUE = ("1", "true")


class Workbook:
    def __init__(self, archive: ZipFile, name: str) -> None:
        self._archive, self._name = archive, name
        self._members = {member.lower().replace("\\", "/"): member for member in archive.namelist()}
        main = self._parts_of("")["officeDocument"]
        self._book, self._parts = fromstring(self._read(main)), self._parts_of(main)
        self._namespace = self._book.tag.removesuffix("workbook")  # Strict Open XML has its own
        self._from_1904 = any(x.get("date1904") in TRUE for x in self._book.iterfind("{*}workbookPr"))
        self._is_stale = any(x.get("fullCalcOnLoad") in TRUE for x in self._book.iterfind("{*}calcPr"))
        self._strings = [self._text_of(string) for string in self._elements("sharedStrings", "si")]
        codes = {int(x.attrib["numFmtId"]): x.attrib["formatCode"] for y in self._styles("numFmts") for x in y}
        ids = [int(style.get("numFmtId", 0)) for styles in self._styles("cellXfs") for style in styles]
        self._formats = {str(at): codes.get(x) or BUILTIN_FORMATS.get(x, "General") for at, x in enumerate(ids)}

    def grids(self) -> Iterator[Grid]:
        for sheet in self._book.iterfind("{*}sheets/{*}sheet"):
            is_hidden = sheet.get("state", "visible") != "visible"
            grid = Grid(f"{self._name}: sheet {sheet.get('name')}", is_hidden=is_hidden)
            if not is_hidden:
                self._fill(grid, next((x for key, x in sheet.items() if key.endswith("}id")), ""))
            yield grid

    def _fill(self, grid: Grid, part: str) -> None:
        row = 0
        for element in self._elements(part, "row", "mergeCell"):
            if element.tag.endswith("mergeCell"):
                left, top, _, bottom = range_boundaries(element.attrib["ref"])
                if left and top and bottom > top:
                    grid.merges.append(Merge(left - 1, top, bottom))
                continue
            row, column = int(element.get("r", row + 1)), 0
            for cell in element:
                column = coordinate_to_tuple(address)[1] if (address := cell.get("r")) else column + 1
                if self._is_uncalculated(cell):
                    grid.uncalculated.append(f"{get_column_letter(column)}{row}")
                else:
                    grid.put(row, column - 1, self._value_of(cell))

    def _is_uncalculated(self, cell: Element) -> bool:
        """Whether a formula lacks a real result.

        Some programs save none, or save 0 and ask for a calculation on loading.
        """
        if cell.find(f"{self._namespace}f") is None:
            return False
        saved = cell.findtext(f"{self._namespace}v")
        return saved is None or (not saved and cell.get("t") != "str") or (saved == "0" and self._is_stale)

    def _value_of(self, cell: Element) -> Any:
        saved = cell.findtext(f"{self._namespace}v")
        match cell.get("t", "n"):
            case "inlineStr" if len(cell):
                return self._text_of(cell[-1])
            case _ if not saved:
                return None
            case "n":
                return cell_of(float(saved), self._formats.get(cell.get("s", "0"), "General"), self._from_1904)
            case "s":
                return self._strings[int(saved)]
            case "b":
                return saved in TRUE
            case "d":
                return without_midnight(from_ISO8601(saved))
        return unescape(saved)  # a formula's text, or an error such as #N/A

    def _text_of(self, string: Element) -> str:
        """The text of a plain or formatted string, without its phonetic guide."""
        tag = f"{self._namespace}t"
        return str(unescape("".join(x.findtext(tag, "") for x in [string, *string.findall(f"{self._namespace}r")])))

    def _styles(self, tag: str) -> Iterator[Element]:
        return self._elements("styles", tag)

    def _elements(self, part: str, *tags: str) -> Iterator[Element]:
        """Each is dropped after its turn. A workbook need not have styles or shared strings."""
        wanted = [self._namespace + tag for tag in tags]
        if part in self._parts:
            for _, element in iterparse(io.BytesIO(self._read(self._parts[part]))):
                if element.tag in wanted:
                    yield element
                    element.clear()

    def _parts_of(self, path: str) -> dict[str, str]:
        """The paths of the parts that this part refers to, by their id and by their type."""
        folder, file = posixpath.split(path)
        parts = {}
        for link in fromstring(self._read(posixpath.join(folder, "_rels", f"{file}.rels"))):
            target = posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")
            parts[link.attrib["Id"]] = parts[re.sub(".*/", "", link.attrib["Type"])] = target
        return parts

    def _read(self, path: str) -> bytes:
        return read_member(self._archive, self._members.get(path.lower(), path), self._name)
