"""Other people's splitters, to compare with. Each is opened for one language, and gives offsets."""

import json
import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from lexspan.languages.data import languages
from lexspan.sentences.corpus import Labelled, trimmed
from lexspan.text.errors import LexspanError
from lexspan.text.extras import needs_extra
from lexspan.text.offsets import Offsets

Split = Callable[[str], list[Offsets]]


class UnavailableError(LexspanError):
    """A baseline that has no model for a language, or whose model is not installed."""


def nltk(lang: str, training: Sequence[Labelled]) -> Split:
    from nltk.tokenize.punkt import PunktTokenizer

    if lang not in languages():
        raise UnavailableError(f"nltk has no model for {lang!r}")
    try:
        punkt = PunktTokenizer(languages()[lang].name.lower())
    except LookupError as error:
        raise UnavailableError(
            f"nltk has no model for {lang!r} here; python -m nltk.downloader punkt_tab gets all that there are"
        ) from error
    return lambda text: list(punkt.span_tokenize(text))


def nltk_trained(lang: str, training: Sequence[Labelled]) -> Split:
    from nltk.tokenize.punkt import PunktSentenceTokenizer

    if not (texts := [document.text for document in training if (document.lang or "en") == lang]):
        raise UnavailableError(f"nltk-trained has no training text in {lang!r}; evaluate takes it as --train")
    punkt = PunktSentenceTokenizer("\n\n".join(texts))
    return lambda text: list(punkt.span_tokenize(text))


def spacy(lang: str, training: Sequence[Labelled]) -> Split:
    """The parser of the smallest pipeline that is installed."""
    import spacy

    names = [f"{lang}_core_{'web' if lang == 'en' else 'news'}_{size}" for size in ("sm", "md", "lg")]
    if not (name := next(filter(spacy.util.is_package, names), None)):
        raise UnavailableError(f"spacy needs a model for {lang!r}: run python -m spacy download {names[0]}")
    pipeline = spacy.load(name, enable=["tok2vec", "parser"])
    pipeline.max_length = 10**9
    return lambda text: [(sentence.start_char, sentence.end_char) for sentence in pipeline(text).sents]


def stanza(lang: str, training: Sequence[Labelled]) -> Split:
    import stanza

    try:
        pipeline = stanza.Pipeline(lang, processors="tokenize", download_method=None, logging_level="ERROR")
    except (FileNotFoundError, ValueError) as error:
        raise UnavailableError(
            f"stanza needs a model for {lang!r}: run python -c \"import stanza; stanza.download('{lang}')\""
        ) from error
    return lambda text: [(s.tokens[0].start_char, s.tokens[-1].end_char) for s in pipeline(text).sentences]


def corenlp(lang: str, training: Sequence[Labelled]) -> Split:
    """Its rule-based splitter, which needs no model. Java starts once for each text, and no port is opened."""
    home = Path(os.environ.get("CORENLP_HOME", Path.home() / "stanza_corenlp")).resolve()
    if not (any(home.glob("stanford-corenlp*.jar")) and shutil.which("java")):
        raise UnavailableError(
            "corenlp needs Java, and CORENLP_HOME set to the folder from stanfordnlp.github.io/CoreNLP"
        )
    command = ["java", "-cp", f"{home}/*", "edu.stanford.nlp.pipeline.StanfordCoreNLP", "-annotators"]
    command += ["tokenize,ssplit", "-tokenize.language", lang if lang in ("de", "es", "fr") else "en"]
    command += ["-tokenize.codepoint", "true", "-outputFormat", "json", "-file", "text"]

    def split(text: str) -> list[Offsets]:
        with TemporaryDirectory() as scratch:
            Path(scratch, "text").write_bytes(text.encode(errors="replace"))
            done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, errors="replace")
            if done.returncode:
                raise UnavailableError(f"corenlp failed: {' '.join(done.stderr.split())[-200:]}")
            sentences = [s["tokens"] for s in json.loads(Path(scratch, "text.json").read_bytes())["sentences"]]
        return [(tokens[0]["codepointOffsetBegin"], tokens[-1]["codepointOffsetEnd"]) for tokens in sentences]

    return split


def nupunkt(lang: str, training: Sequence[Labelled]) -> Split:
    import nupunkt

    return lambda text: list(nupunkt.sentence_spans(text))


BASELINES = {
    "nltk": nltk,
    "nltk-trained": nltk_trained,
    "spacy": spacy,
    "stanza": stanza,
    "corenlp": corenlp,
    "nupunkt": nupunkt,
}


def open_baseline(name: str, training: Sequence[Labelled] = ()) -> Callable[[Labelled], list[Offsets]]:
    """A function from a document to its sentences. A document with no `lang` is taken to be English."""

    @cache
    def splitter_for(lang: str) -> Split:
        with needs_extra("baselines", f"the baseline {name}"):
            return BASELINES[name](lang, training)

    return lambda document: trimmed(splitter_for(document.lang or "en")(document.text), document.text)
