"""The errors that lexspan raises on purpose."""


class LexspanError(Exception):
    """Base of lexspan's errors. The message is one line that names the place and the cause."""


class InputError(LexspanError, ValueError):
    """A file, record or argument that cannot be used."""


class ModelError(LexspanError):
    """A saved model that is missing, damaged or too new."""


class MissingExtraError(LexspanError, ImportError):
    """An optional part of lexspan that is not installed."""
