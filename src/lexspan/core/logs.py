"""Sends the messages of a command, or of its workers, to standard error."""

import logging


def start_logging() -> None:
    logging.basicConfig(format="lexspan: %(message)s")
    logging.getLogger("lexspan").setLevel(logging.INFO)
    for library in "bs4", "pdfminer":  # they warn of faults that we either refuse or read past
        logging.getLogger(library).setLevel(logging.CRITICAL)
