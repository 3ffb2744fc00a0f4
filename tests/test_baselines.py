"""lexspan evaluate --baseline"""

import json

import pytest

GOLD = {
    "text": "The 🏠 was sold.  The buyer paid the price.",
    "spans": [{"start": 0, "end": 15}, {"start": 17, "end": 42}],
}


@pytest.fixture
def evaluate(in_process, write_jsonl):
    def run(name, *options, lang="en", fails=False):
        gold = write_jsonl("gold.jsonl", [GOLD | {"lang": lang}])
        output = in_process(
            "evaluate", "sentences", gold, "--baseline", name, "--format", "json", *options, fails=fails
        )
        return output if fails else json.loads(output)["macro"]["exact_f1"]

    return run


def test_nupunkt(evaluate):
    assert evaluate("nupunkt") == 100


def test_nltk_trained(evaluate):
    assert evaluate("nltk-trained", "--train", "gold.jsonl") == 100
    assert "--train go together" in evaluate("nltk-trained", fails=True)


def test_nltk_reads_the_model_of_the_language(evaluate, tmp_path, monkeypatch):
    import nltk
    from nltk.tokenize.punkt import PunktParameters, save_punkt_params

    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    assert "nltk.downloader punkt_tab" in evaluate("nltk", fails=True)
    (tmp_path / "tokenizers/punkt_tab").mkdir(parents=True)
    for language, abbreviations in {"english": set(), "german": {"sold"}}.items():
        parameters = PunktParameters()
        parameters.abbrev_types = abbreviations
        save_punkt_params(parameters, str(tmp_path / "tokenizers/punkt_tab" / language))
    assert (evaluate("nltk"), evaluate("nltk", lang="de")) == (100, 0)


def test_spacy(evaluate):
    pytest.importorskip("en_core_web_sm", reason="spaCy's English model is not installed")
    assert evaluate("spacy") == 100


@pytest.mark.parametrize(
    ("name", "advice"),
    [("spacy", "spacy download fi_core_news_sm"), ("stanza", "stanza.download('fi')"), ("corenlp", "CORENLP_HOME")],
)
def test_a_missing_model_says_what_to_install(evaluate, monkeypatch, tmp_path, name, advice):
    monkeypatch.setenv("CORENLP_HOME", str(tmp_path))
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path))
    assert advice in evaluate(name, lang="fi", fails=True)
