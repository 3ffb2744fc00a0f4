"""Sends a command's messages to standard error."""

import logging

from lexspan.text.escapes import printable


class OneLine(logging.Formatter):
    """Escapes control characters, as a message may quote a file's name or text."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        return f"lexspan: {printable(record.message)}"


def start_logging(handler: logging.Handler | None = None) -> None:
    if handler is None:
        handler = logging.StreamHandler()
        handler.setFormatter(OneLine())
    logging.basicConfig(handlers=[handler], format="%(message)s")
    logging.getLogger("lexspan").setLevel(logging.INFO)
