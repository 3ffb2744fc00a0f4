"""The parts of a DOCX, and the links between them."""

import io
import posixpath
from typing import NamedTuple

from lxml import etree

from lexspan.files.archives import open_zip, read_member
from lexspan.files.limits import Limits
from lexspan.readers.docx.elements import Element
from lexspan.text.errors import InputError


class Link(NamedTuple):
    id: str
    kind: str
    path: str


class Package:
    def __init__(self, data: bytes, name: str, limits: Limits) -> None:
        self._name, self._limits = name, limits
        self._archive = open_zip(data, name, limits, counted=(".xml", ".rels"))
        self.paths = set(self._archive.namelist())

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
        if events.root.getroottree().docinfo.doctype:  # its entities would be gaps in the text
            raise InputError(f"{self._name}: damaged DOCX ({path} has a DOCTYPE, which Word forbids)")
        return events.root

    def links(self, path: str) -> list[Link]:
        """To the XML parts that a part refers to."""
        folder, file = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        links = []
        for link in self.part(listing) if listing in self.paths else []:
            target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
            if target.endswith(".xml"):
                links.append(Link(link.get("Id", ""), posixpath.basename(link.get("Type", "")), target))
        return links
