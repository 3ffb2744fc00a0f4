import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import lexspan
from lexspan.languages.data import languages
from lexspan.text.vocabulary import DIVISIONS

MADE_UP = """
name = "Zorvian"
tesseract = "zor"
common = "ulm, vek, sha, dro"
citations = [{ series = ["figure"], write = " qil {numeral}" }, { write = " ros {numeral}" }]

[divisions]
chapter = "Ďorvan"
article = "Mirak"

[numbers]
ordinals = "anu, besu"

[training]
leading = "Zrv., tlm."
closing = "Qn."
"""
MADE_UP_LAW = """Ďorvan anu
Telmar
Mirak 1
Senda
1. Ulm tarek vek sha molin dro:
a) ulm pora vek tesk;
b) sha lonu dro kesh.
2. Vek tarek ulm sha nimo.
Ďorvan besu
Korvel
Mirak 2
Łavik
Ulm senda vek dro sha tarek.
"""


def with_made_up_language(tmp_path, program):
    """What the program prints as JSON, in a copy of the package that has one more data file."""
    weights = shutil.ignore_patterns("*.safetensors", "__pycache__")
    package = shutil.copytree(Path(lexspan.__file__).parent, tmp_path / "lexspan", ignore=weights)
    (package / "languages/zz.toml").write_text(MADE_UP, encoding="utf-8")
    return json.loads(subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path))


def test_one_data_file_gives_the_splitters_training_its_abbreviations(tmp_path):
    program = """
import json, random
from lexspan.sentences.fast.variants import variants
passage = [("Ulm tarek vek Sha molin dro kesh.", " ")] * 500
print(json.dumps(str(list(variants(passage, "zz", False, random.Random(0))))))
"""
    examples = with_made_up_language(tmp_path, program)
    assert all(word in examples for word in ["Zrv.", "tlm.", "Qn."])


def test_one_data_file_adds_a_language(tmp_path):
    program = f"""
import json, lexspan
document = lexspan.Document({MADE_UP_LAW!a})
print(json.dumps([document.language, [[unit.citation, unit.heading] for unit in lexspan.outline(document)]]))
"""
    language, units = with_made_up_language(tmp_path, program)
    assert language == "zz"
    assert units == [
        ["Ďorvan anu", "Telmar"],
        ["Mirak 1", "Senda"],
        ["Mirak 1 qil 1", None],
        ["Mirak 1 qil 1 ros a", None],
        ["Mirak 1 qil 1 ros b", None],
        ["Mirak 1 qil 2", None],
        ["Ďorvan besu", "Korvel"],
        ["Mirak 2", "Łavik"],
    ]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "The tenant shall pay the rent on the first day of each month."),
        ("de", "Der Mieter zahlt die Miete am ersten Tag des Monats."),
        ("fr", "Le locataire paie le loyer au début de chaque mois et les charges aussi."),
        ("es", "El inquilino paga la renta el primer día de cada mes y los gastos."),
        ("it", "Il conduttore paga il canone il primo giorno di ogni mese."),
        ("pt", "O inquilino paga a renda no primeiro dia do mês, e não depois."),
        ("nl", "De huurder is verplicht de huur op de eerste dag van het jaar te betalen, of in termijnen."),
        ("pl", "Najemca jest obowiązany do zapłaty czynszu w terminie, o którym mowa w umowie."),
        ("el", "Ο μισθωτής καταβάλλει το μίσθωμα την πρώτη ημέρα του μήνα."),
        (None, "Kiracı kirayı her ayın ilk günü ödemekle yükümlüdür."),
        (None, "12 34"),
        (None, ""),
    ],
)
def test_a_document_tells_its_language(language, text):
    assert lexspan.Document(text).language == language


def test_a_language_with_no_rules_is_cited_as_printed():
    text = "Artikel 5\n1. Kiracı şunları ödemekle yükümlüdür:\na. kira bedeli,\nb. gecikme cezası."
    assert lexspan.outline(text)[-1].citation == "Artikel 5.1.b"


def test_the_files_name_only_known_divisions():
    assert {kind for language in languages().values() for kind in language.divisions} <= set(DIVISIONS)
