"""Parses XML from its own bytes alone. Expat opens no file or address unless a handler does, and none here does."""

from collections.abc import Callable
from html.entities import html5
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from lexspan.files.decoding import decode_with_warnings
from lexspan.files.limits import Limits
from lexspan.text.errors import InputError
from lexspan.text.warnings import DocumentWarning

MOST_FROM_ENTITIES = 10**6  # characters by which a file's own entities may lengthen it
SHORTEST_TAG = len("<a/>")


class Parser:
    """Tags lose their prefixes. A processing instruction becomes an empty element, with a tag such as "?PAGE".

    `check_root` gets the root's tag and namespace, so that a file of another kind is refused before it is parsed.
    """

    def __init__(self, name: str, limits: Limits, check_root: Callable[[str, str], object]) -> None:
        self._name, self._limits, self._check_root = name, limits, check_root
        self._builder = TreeBuilder()
        self._depth = self._room = 0
        self.namespace = ""
        self.warnings: list[DocumentWarning] = []

    def parse(self, data: bytes) -> Element:
        source, self.warnings = decode_with_warnings(data, self._name)
        source = source.lstrip()
        self._room = len(source) + MOST_FROM_ENTITIES
        parser = expat.ParserCreate()
        parser.buffer_text = parser.specified_attributes = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.ProcessingInstructionHandler = self._text, self._instruction
        parser.SkippedEntityHandler, parser.ExternalEntityRefHandler = self._undeclared_entity, self._outside_entity
        try:
            parser.Parse(source, True)
        except expat.ExpatError as error:
            raise InputError(f"{self._name}: damaged XML ({error})") from error
        return self._builder.close()

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        prefix, _, tag = name.rpartition(":")
        if not self._depth:
            self.namespace = attributes.get(f"xmlns:{prefix}" if prefix else "xmlns", "")
            self._check_root(tag, self.namespace)
        self._depth += 1
        if self._depth > self._limits.max_nesting:
            raise self._limits.breach("max_nesting", self._name)
        self._take(SHORTEST_TAG + sum(map(len, attributes.values())))
        self._builder.start(tag, attributes)

    def _end(self, name: str) -> None:
        self._depth -= 1
        self._builder.end(name.rpartition(":")[2])

    def _text(self, text: str) -> None:
        self._take(len(text))
        self._builder.data(text)

    def _instruction(self, target: str, data: str) -> None:
        if self._depth:
            self._take(SHORTEST_TAG + len(data))
            self._builder.start(f"?{target}", {"data": data})
            self._builder.end(f"?{target}")

    def _take(self, length: int) -> None:
        self._room -= length
        if self._room < 0:
            raise InputError(f"{self._name}: its XML entities add more than {MOST_FROM_ENTITIES:,} characters")

    def _undeclared_entity(self, entity: str, is_parameter: bool) -> None:
        """The DTD that would declare it is not read, but names such as "nbsp" mean the same everywhere."""
        if f"{entity};" in html5:
            self._text(html5[f"{entity};"])
        elif not is_parameter:
            raise InputError(f"{self._name}: the XML entity &{entity}; is declared in a DTD, which is never fetched")

    def _outside_entity(self, *_: str | None) -> int:
        raise InputError(f"{self._name}: part of its text is an external XML entity, which is never fetched")
