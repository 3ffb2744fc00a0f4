"""Reads where the links of legal XML lead."""

from xml.etree.ElementTree import Element

from lexspan.readers.links import LinkTo

# The elements that link to a provision, each with the attributes that may say which.
LINKS = {"ref": ("href", "idref"), "InternalLink": ("Ref",), "Citation": ("URI",), "CitationSubRef": ("URI",)}
WITHIN_THE_FILE = ("idref", "Ref")
NAMES = ("id", "eId", "xml:id", "identifier", "IdURI", "DocumentURI")  # the attributes that name an element
MOST_SEGMENTS = 30  # of an address


class Links:
    def __init__(self, root: Element) -> None:
        self._own = {uri.get("value", "") for uri in root.iter("FRBRuri")} | {root.get("xml:base", "")}
        self._own |= {name for element in root.iter() for name in names_of(element) if "/" in name}
        self._own.discard("")
        self.names = {link.name for link in map(self.of, root.iter()) if link}  # those that links lead to

    def of(self, element: Element) -> LinkTo | None:
        """None if it is no link, or does not say where it leads."""
        attribute = next((own for own in LINKS.get(element.tag, ()) if element.get(own)), None)
        if attribute is None:
            return None
        address = element.attrib[attribute]
        if attribute in WITHIN_THE_FILE or address[0] in "#~":
            return LinkTo(address.lstrip("#~"))
        path, _, fragment = address.replace("~", "#").partition("#")
        segments = path.split("/")[:MOST_SEGMENTS]
        is_own = any("/".join(segments[:count]) in self._own for count in range(1, len(segments) + 1))
        return LinkTo((fragment or path) if is_own else None)


def names_of(element: Element) -> list[str]:
    return [name for attribute in NAMES if (name := element.get(attribute))]
