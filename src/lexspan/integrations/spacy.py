"""The component of nlp.add_pipe("lexspan"). spaCy imports this at each start, so the model loads only on use."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from lexspan.pipeline.jobs.split import Split
from lexspan.pipeline.loading import splitter_named
from lexspan.sentences.splitter import Convention
from lexspan.text.errors import InputError


class Sentencizer:
    """It has no state to save: its settings are in the pipeline's config."""

    def __init__(self, model: str | None, convention: Convention, abbreviations: Sequence[str]) -> None:
        self._job = Split(model=splitter_named(model), convention=convention, abbreviations=abbreviations)

    def __call__(self, doc: Doc) -> Doc:
        """A cut inside a token moves to the next token."""
        if not doc:
            return doc
        if doc.has_annotation("DEP"):
            raise InputError('the parser has set the sentences already; use nlp.add_pipe("lexspan", before="parser")')
        words = [token for token in doc if not token.is_space]
        offsets, starts = [token.idx for token in words], np.full(len(doc), -1)
        starts[0] = 1
        for sentence in self._job.find(doc.text)[1:]:
            if (number := bisect_left(offsets, sentence.start)) < len(words):
                starts[words[number].i] = 1
        return doc.from_array(["SENT_START"], starts.astype(np.uint64))  # type: ignore[arg-type]


@Language.factory(
    "lexspan",
    default_config={"model": None, "convention": "reading", "abbreviations": []},
    assigns=["token.is_sent_start", "doc.sents"],
)
def make_component(
    nlp: Language, name: str, model: str | None, convention: Convention, abbreviations: list[str]
) -> Sentencizer:
    return Sentencizer(model, convention, abbreviations)
