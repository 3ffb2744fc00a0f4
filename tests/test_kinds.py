"""Each kind of fault that splitters make, under the default convention. The cases are model-written."""

import json

import pytest

import lexspan

# A bar marks each place where a sentence ends.
CASES = {
    "title before a name": [
        "The tribunal heard Dr. Lindqvist on the second day.| Mr. Osei gave no evidence.",
        "Le contrat a été signé par M. Garnier en mars.| Il est toujours en vigueur.",
        "La demanda fue presentada por el Sr. Ferrer.| La Sra. Roca se opuso.",
        "Il ricorso è stato proposto dall'avv. Bassi.| La Corte lo respinge.",
        "O laudo foi assinado pelo Dr. Teixeira.| A ré não o impugnou.",
    ],
    "reference to a provision": [
        "Der Anspruch folgt aus § 280 Abs. 1 S. 1 BGB i.V.m. § 241 Abs. 2 BGB.| Er ist nicht verjährt.",
        "Ai sensi dell'art. 1453 c.c. il contratto è risolto.| Le spese seguono la soccombenza.",
        "Nos termos do art. 14, inc. II, da lei, o prazo é de dez dias.| O recurso é tempestivo.",
        "Selon l'art. 8 al. 2 de la loi, le délai est d'un mois.| Il n'a pas été respecté.",
        "The claim arises under 29 U.S.C. § 216(b).| It was filed in time.",
    ],
    "case citation": [
        "The rule comes from Harlan v. Mercer, 412 F.3d 88, 91 (2d Cir. 2005).| We apply it here.",
        "The waiver was knowing.| See id. at 14.| Nothing suggests otherwise.",
        "Das genügt nicht (vgl. BGH, Urt. v. 4. Mai 2011, Rn. 12).| Die Berufung bleibt ohne Erfolg.",
    ],
    "abbreviation that may end a sentence": [
        "The goods were shipped by Norwood Inc. and arrived late.| The buyer refused them.",
        "The lease was assigned to Norwood Ltd.| The landlord did not object.",
    ],
    "answer of one word": [
        "Did you see him?| Yes.| He was at the door.",
        "Wurde gezahlt?| Nein.| Die Rechnung ist offen.",
        "A-t-il payé ?| Oui.| La facture est réglée.",
    ],
    "initials": ["The will names J. R. Whitlock as executor.| He has declined to act."],
    "number, date or ordinal": [
        "The fee rose by 2.5 percent to $1,040.50 in 2019.| It has not changed since.",
        "Der Vertrag wurde am 3. März 2020 geschlossen.| Die 2. Kammer hält ihn für wirksam.",
    ],
    "address on the web": ["Send notices to legal@example.org or see www.example.org/terms.| Both are checked daily."],
    "quotation": [
        'The witness said, "I never signed it."| The judge believed her.',
        "Le bail précise : « Le loyer est payable d'avance. »| Le locataire ne le conteste pas.",
        'The statute covers "any person who . . . knowingly sells" such goods.| The seller knew.',
    ],
    "question": [
        "Was the notice valid?| We think not.",
        "¿Era válido el contrato?| El tribunal entiende que no.",
    ],
    "heading": [
        "GOVERNING LAW|\nThis Agreement is governed by the law of Ontario.",
        "Entscheidungsgründe|\n\nDie Klage ist zulässig.| Sie ist auch begründet.",
    ],
    "list marker": [
        "1. The tenant shall pay the rent monthly.|\n2. The landlord shall keep the roof in repair.",
        "Art. 3º O contrato vigora por dois anos.|\n§ 1º A renovação depende de aviso escrito.",
    ],
    "colon or semicolon": ["The test has two parts: the term must be unusual; and it must be onerous.| Both are met."],
    "line wrap": [
        "The supplier shall deliver the goods to the\nBuyer within ten days of the order and shall\nbear the risk.",
        "Die Beklagte hat die Wohnung nach Ablauf der\nFrist nicht geräumt und schuldet daher eine\nEntschädigung.",
    ],
    "page break": ["The court found that the notice had been\n\fserved on the wrong address.| It set the order aside."],
    "no space after the period": ["The appeal is dismissed.|The appellant shall pay the costs."],
    "footnote mark": [
        "The duty is owed to every visitor.12| It cannot be excluded by a notice.",
        "The duty is owed to every visitor.[3]| It cannot be excluded by a notice.",
    ],
    "one letter case": [
        "my landlord changed the locks last week.| i have nowhere to stay.| what can i do?",
        "THE SOFTWARE IS SUPPLIED WITHOUT WARRANTY.| THE USER BEARS ALL RISK.",
    ],
}


@pytest.mark.parametrize("case", [pytest.param(case, id=kind) for kind, cases in CASES.items() for case in cases])
def test_kind(case):
    sentences = [span.text for span in lexspan.split(case.replace("|", ""))]
    assert sentences == [sentence.strip() for sentence in case.split("|")]


def test_the_shared_cases(shared):
    cases = list(map(json.loads, (shared / "data/sentences/cases.jsonl").read_text(encoding="utf-8").splitlines()))
    wrong = [case for case in cases if [span.text for span in lexspan.split(case["text"])] != case["sentences"]]
    assert len(cases) - len(wrong) >= 44, wrong
