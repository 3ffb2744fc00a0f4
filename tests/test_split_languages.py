"""The bundled splitter in the EU's other 18 languages. The texts are model-written, and "‖" marks each cut."""

from unicodedata import normalize

import pytest

import lexspan

LAW = {
    "bg": "Чл. 5. (1) Лицата по чл. 3, ал. 2, т. 1 подават заявление.‖ Срокът е по ал. 4.‖ Решението се обжалва.",
    "cs": "(2) Nájemce podle § 5 odst. 2 písm. a) zákona č. 89/2012 Sb. platí do 15. ledna.‖ Věc převzal JUDr. Král.",
    "da": "Stk. 2. Lejeren betaler senest den 1. januar, jf. § 5, stk. 3, nr. 2.‖ Reglen gælder f.eks. for boliger.",
    "el": "1. Η αίτηση του άρθρου 5 παρ. 2 του ν. 4412/2016 υποβάλλεται εγγράφως.‖ Η προθεσμία είναι ένας μήνας.",
    "et": "(1) Seadus jõustub 2020. aasta 1. juulil.‖ Üürnik maksab nt. vee eest vastavalt 3. peatükile.",
    "fi": "Tämä laki tulee voimaan 1. tammikuuta 2020.‖ Se koskee mm. Helsingin kaupunkia ja esim. Espoota.",
    "ga": "(1) Tá feidhm ag Acht Uimh. 12 de 2004 i gCo. Chorcaí.‖ Íocfaidh an tionónta an cíos gach mí.",
    "hr": "(1) Ugovor iz članka 5. stavka 2. ovoga Zakona vrijedi do 1. siječnja 2020. godine.‖ Rok je osam dana.",
    "hu": "(1) A 2013. évi V. törvény 6. § (2) bekezdése 2014. március 15-én lép hatályba.‖ A bérlő fizeti a díjat.",
    "lt": "1. Įstatymas Nr. IX-1234 įsigalioja 2020 m. sausio 1 d. ir taikomas visiems.‖ Nuomininkas moka mokestį.",
    "lv": "(1) Šā likuma 5. panta otrā daļa stājas spēkā 2020. gada 1. janvārī.‖ Īrnieks maksā īres maksu.",
    "mt": "(1) L-Onor. Ministru jista' jagħmel regolamenti taħt il-Kap. 12.‖ Il-kerrej għandu jħallas il-kera.",
    "nl": "1. De huurder betaalt o.a. de kosten van art. 7, zoals mr. De Wit stelde.‖ De termijn is een maand.",
    "pl": "Art. 5. 1. Stosuje się art. 3 ust. 2 ustawy (Dz. U. z 2020 r. poz. 15).‖ Termin upływa w maju.",
    "ro": "(1) Chiriașul plătește potrivit art. 5 alin. (2) lit. a) din Legea nr. 287/2009.‖ Termenul este de o lună.",
    "sk": "(1) Nájomca podľa § 5 ods. 2 písm. a) zákona č. 40/1964 Zb. platí do 15. januára.‖ Lehota je mesiac.",
    "sl": "(1) Najemnik iz 5. člena zakona (Uradni list RS, št. 69/03) plača do 15. januarja.‖ Rok je en mesec.",
    "sv": "3 § Hyresgästen betalar enligt 12 kap. 20 § jordabalken, t.ex. för värme.‖ Tiden är en månad.",
}
LISTS = [
    "Η αίτηση περιέχει:‖\nα) το όνομα του αιτούντος,‖\nβ) τη διεύθυνσή του·‖\nγ) την υπογραφή του.",
    "Заявлението съдържа:‖\nа) името на заявителя;‖\nб) неговия адрес;‖\nв) подпис.",
    "2. cikk‖\nFogalommeghatározások‖\n(1) E rendelet alkalmazásában a bérlő természetes személy.",
    "1 luku‖\nYleiset säännökset‖\n3 §‖\nSoveltamisala‖\nTätä lakia sovelletaan asuinhuoneiston vuokraukseen.",
    "§ 12¹. Üürniku kohustused‖\n(1) Üürnik maksab üüri iga kuu.‖\n(1¹) Üür makstakse ette.",
    "5. pants. Īres maksa‖\n(1) Īrnieks maksā īres maksu katru mēnesi.",
]
QUESTIONS_AND_QUOTES = [
    "Ποιος πληρώνει το μίσθωμα;‖ Ο μισθωτής το πληρώνει κάθε μήνα.",
    "Ποιος πληρώνει το μίσθωμα\u037e‖ Ο μισθωτής το πληρώνει κάθε μήνα.",
    "Ισχύει η σύμβαση του 2020;‖ Το δικαστήριο δεν απάντησε.",
    "Το δικαστήριο ρώτησε τον μάρτυρα.‖ «Πού ήσασταν;»‖ Εκείνος δεν απάντησε.",
    "The limit is 5 μg or 10 μg; Annex II lists the methods.",
    "De verhuurder was het er niet mee eens.‖ ,,Dat is te laat'', zei hij.",
    "Soud věc odročil.‖ „Nájem skončil.“‖ Žalobce s tím nesouhlasil.",
    "Retten udsatte sagen.‖ »Lejen er betalt.«‖ Udlejeren var ikke enig.",
]


@pytest.mark.parametrize("form", ["NFD", None])
@pytest.mark.parametrize("marked", [*LAW.values(), *LISTS, *QUESTIONS_AND_QUOTES])
def test_cuts(marked, form):
    marked = normalize(form, marked) if form else marked
    found = lexspan.split(marked.replace("‖", ""))
    assert [sentence.text for sentence in found] == [sentence.strip() for sentence in marked.split("‖")]


def test_one_text_may_hold_every_language():
    marked = "‖\n\n".join(LAW.values())
    found = lexspan.split(marked.replace("‖", ""))
    assert [sentence.text for sentence in found] == [sentence.strip() for sentence in marked.split("‖")]
