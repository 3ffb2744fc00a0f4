"""Reads CSS, for the few properties that change what a page says."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import tinycss2

PROPERTIES = {"display", "visibility", "vertical-align", "white-space", "content"}
PROPERTIES |= {"text-decoration", "list-style", "counter-reset", "counter-increment", "counter-set"}
LONGHANDS = {"text-decoration-line": "text-decoration", "list-style-type": "list-style"}
MENTION = re.compile(r"(?<![\w-])(?:{})\s*:".format("|".join([*PROPERTIES, *LONGHANDS])))
COMMENT = re.compile(r"(?s)/\*.*?(?:\*/|\Z)")
INNERMOST_RULE = re.compile(r"(?<=[{}])[^{};]*+\{[^{}]*+\}")
OTHER_MEDIUM = re.compile(r"(?i)\b(?:print|speech|max-width|max-device|prefers|portrait|forced)|width\s*<|not screen")
DEEPEST_RULE = 8
LONGEST_VALUE = 200  # characters


class Declaration(NamedTuple):
    name: str
    value: str
    is_important: bool


class Rule(NamedTuple):
    selectors: str
    declarations: list[Declaration]
    is_layered: bool  # it then yields to any rule that is not


def declarations_in(block: Any) -> list[Declaration]:
    """`block` is a text, or tinycss2's tokens."""
    declarations = {}
    for own in tinycss2.parse_blocks_contents(block, skip_comments=True, skip_whitespace=True):
        if own.type == "declaration" and (name := LONGHANDS.get(own.lower_name, own.lower_name)) in PROPERTIES:
            value = tinycss2.serialize(own.value).strip()[:LONGEST_VALUE]
            is_case_free = name != "content" and not name.startswith("counter")
            declarations[name, own.important] = Declaration(
                name, value.lower() if is_case_free else value, own.important
            )
    return list(declarations.values())


def rules_in(sheet: str) -> Iterator[Rule]:
    """Most rules are about looks. They go first, as parsing them would take longer than reading the page."""
    sheet = INNERMOST_RULE.sub(lambda rule: rule[0] if MENTION.search(rule[0].lower()) else "", COMMENT.sub("", sheet))
    return rules_among(tinycss2.parse_stylesheet(sheet), is_layered=False, depth=0)


def rules_among(nodes: list[Any], is_layered: bool, depth: int) -> Iterator[Rule]:
    for node in nodes:
        if node.type == "qualified-rule":
            if declarations := declarations_in(node.content):
                yield Rule(tinycss2.serialize(node.prelude), declarations, is_layered)
        elif node.type == "at-rule" and node.content and depth < DEEPEST_RULE:
            keyword, condition = node.lower_at_keyword, tinycss2.serialize(node.prelude).strip()
            is_supported = keyword == "supports" and not condition.startswith("not")
            if keyword == "layer" or is_supported or (keyword == "media" and is_for_a_wide_screen(condition)):
                yield from rules_among(
                    tinycss2.parse_rule_list(node.content), is_layered or keyword == "layer", depth + 1
                )


def is_for_a_wide_screen(media: str) -> bool:
    return any(
        query.strip().lower().startswith("not all") == bool(OTHER_MEDIUM.search(query)) for query in media.split(",")
    )
