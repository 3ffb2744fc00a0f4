"""Legal XML as its publisher prints it, followed by its footnotes."""

from functools import partial

from lexspan.files.limits import Limits
from lexspan.readers.xml.akoma_ntoso import AKOMA_NTOSO
from lexspan.readers.xml.blocks import document_of
from lexspan.readers.xml.canada import JUSTICE_CANADA
from lexspan.readers.xml.clml import CLML
from lexspan.readers.xml.formex import FORMEX
from lexspan.readers.xml.gii import GII_NORM
from lexspan.readers.xml.parsing import Parser
from lexspan.readers.xml.schema import Schema
from lexspan.readers.xml.uslm import USLM
from lexspan.readers.xml.writer import Writer
from lexspan.text.document import Document
from lexspan.text.errors import InputError
from lexspan.text.warnings import DocumentWarning

SCHEMAS = (AKOMA_NTOSO, USLM, CLML, FORMEX, GII_NORM, JUSTICE_CANADA)


def read_xml(data: bytes, name: str, limits: Limits) -> Document:
    parser = Parser(name, limits, check_root=partial(schema_of, name))
    root = parser.parse(data)
    schema = schema_of(name, root.tag, parser.namespace)
    if schema.signs and not any(element.tag in schema.signs for element in root.iter()):
        raise refusal(name, root.tag)
    schema.prepare(root)
    writer = Writer(root, schema)
    drafts = writer.drafts()
    warnings = parser.warnings
    if writer.missing_parts:
        message = f"{writer.missing_parts} of its parts stand in other files, which are not read with it"
        warnings.append(DocumentWarning(message, "unread_part"))
    return document_of(drafts, writer.provisions, warnings)


def schema_of(name: str, tag: str, namespace: str) -> Schema:
    for schema in SCHEMAS:
        if schema.is_root(tag, namespace):
            return schema
    raise refusal(name, tag)


def refusal(name: str, tag: str) -> InputError:
    known = ", ".join(schema.name for schema in SCHEMAS)
    return InputError(f"{name}: lexspan does not read this XML, whose root is <{tag[:60]}>; it reads {known}")
