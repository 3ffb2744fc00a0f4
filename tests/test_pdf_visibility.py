"""Reading PDF: the text is what a viewer shows."""

import pytest
from pdfs import block, drawn, form, picture, shown, stream

import lexspan

LINE = "The witness Mara Quill lives here."
SENTENCE, BOX = shown(72, 100, LINE), "143 738 62 13 re"  # the box holds the name
BEFORE, AFTER = shown(72, 100, "The witness"), shown(210, 100, "lives here.")
NAME, RECT = shown(144, 100, "Mara Quill"), "/Rect[143 738 205 751]"
QUADS = "/QuadPoints[143 751 205 751 143 738 205 738]"
GRADIENT = "<</ShadingType 2/ColorSpace/DeviceRGB/Coords[0 0 595 0]/Function<</FunctionType 2/Domain[0 1]/C0[0 0 0]/C1[0 0 .5]/N 1>>>>"  # noqa: E501
RESOURCES = f"""/XObject<</Noise 4 0 R/Name 5 0 R/Box 6 0 R/Off 7 0 R/Scan 8 0 R/Cut 9 0 R>>/Properties<</Off 3 0 R>>
/ExtGState<</Clear<</ca 0>>/Half<</ca .4>>/Multiply<</BM/Multiply>>>>
/Pattern<</Gradient<</PatternType 2/Shading{GRADIENT}>>>>"""
OBJECTS = [
    "<</Type/OCG/Name(Notes)>>",
    stream(bytes(range(0, 256, 16)), "/Subtype/Image/Width 4/Height 4/ColorSpace/DeviceGray/BitsPerComponent 8"),
    form(NAME),
    form(f"{BOX} f"),
    form(NAME, "/OC 3 0 R"),
    picture(drawn(SENTENCE)),
    stream(NAME.encode(), "/Subtype/Form/BBox[0 0 100 100]"),
    form(shown(72, 130, "Paid in full.")),
]
SCAN = "q 595 0 0 842 0 0 cm /Scan Do Q "
LAYER = shown(72, 100, LINE, state="3 Tr")


def read(page, annotation="", entries=""):
    entries += f"/Annots[<</Type/Annot/Subtype{annotation}>>]" if annotation else ""
    layers = "/OCProperties<</OCGs[3 0 R]/D<</OFF[3 0 R]>>>>"
    data = drawn(page, page_entries=entries, catalog_entries=layers, extra=OBJECTS, resources=RESOURCES)
    document = lexspan.read(data)
    return " ".join(document.text.split()), [warning.code for warning in document.warnings]


HIDDEN = {
    "black box": (SENTENCE + f"{BOX} f",),
    "white patch": (SENTENCE + f"1 g {BOX} f",),
    "tips stick out": (SENTENCE + "143 741 62 6.3 re f",),
    "black on black": (f"{BOX} f " + SENTENCE,),
    "broad pen": (SENTENCE + "12 w 143 745 m 205 745 l S",),
    "gradient": (SENTENCE + f"/Pattern cs /Gradient scn {BOX} f",),
    "picture": (SENTENCE + "q 62 0 0 13 143 738 cm /Noise Do Q",),
    "box in a form": (SENTENCE + "/Box Do",),
    "text in a form": (BEFORE + "/Name Do " + AFTER + f"{BOX} f",),
    "clipped": (BEFORE + f"q 0 0 9 9 re W n {NAME} Q " + AFTER,),
    "hole in the clip": (f"0 0 595 842 re {BOX} W* n " + SENTENCE,),
    "clipped form": (BEFORE + "q 0 0 9 9 re W n /Name Do Q " + AFTER,),
    "outside its form": (BEFORE + "/Cut Do " + AFTER,),
    "layer": (BEFORE + f"/OC /Off BDC {NAME} EMC " + AFTER,),
    "form in a layer": (BEFORE + "/Off Do " + AFTER,),
    "transparent": (BEFORE + f"q /Clear gs {NAME} Q " + AFTER,),
    "white": (BEFORE + f"q 1 g {NAME} Q " + AFTER,),
    "off the page": (BEFORE + shown(700, 100, "Mara Quill") + AFTER,),
    "square": (SENTENCE, f"/Square/IC[0 0 0]/C[0 0 0]{RECT}"),
    "ink": (SENTENCE, f"/Ink/InkList[[143 745 205 745]]/BS<</W 12>>/C[0 0 0]{RECT}"),
    "black highlight": (SENTENCE, f"/Highlight/C[0 0 0]{QUADS}{RECT}"),
    "redaction": (SENTENCE, "/Redact/AP<</N 6 0 R>>/Rect[0 0 595 842]"),
    "box on a scan": (SCAN + LAYER + f"{BOX} f",),
    "box between a scan and its layer": (SCAN + f"{BOX} f " + LAYER,),
    "square on a scan": (SENTENCE + SCAN, f"/Square/IC[1 1 1]/C[1 1 1]{RECT}"),
}
SHOWN = {
    "translucent highlight": (SENTENCE + f"/Half gs 1 1 0 rg {BOX} f",),
    "shading drawn after": (SENTENCE + f"/Multiply gs .8 g {BOX} f",),
    "shading drawn before": (f"q .8 g {BOX} f Q " + SENTENCE,),
    "frame": (SENTENCE + "4 w 60 730 300 30 re S",),
    "yellow highlight": (SENTENCE, f"/Highlight/C[1 1 0]{QUADS}{RECT}"),
    "marked for redaction": (SENTENCE, f"/Redact{RECT}"),
    "gradient text": ("/Pattern cs /Gradient scn " + SENTENCE,),
    "white on a gradient": ("/Pattern cs /Gradient scn 60 730 300 30 re f 1 g " + SENTENCE,),
    "white on a broad line": ("30 w 60 745 m 400 745 l S 1 g " + SENTENCE,),
    "red on green": ("0 .5 0 rg 60 730 300 30 re f /Half gs 1 0 0 rg " + SENTENCE,),
    "pale": (".9 g " + SENTENCE,),
    "outlined": (shown(72, 100, LINE, state="1 Tr .2 w"),),
    "covered and drawn again": (SENTENCE + "q 1 g 0 0 595 842 re f Q " + SENTENCE,),
    "last letter cut": ("0 0 272 842 re W n " + SENTENCE,),
    "slanting watermark": (SENTENCE + "/Half gs BT /Helvetica 60 Tf .7 .7 -.7 .7 140 680 Tm (DRAFT) Tj ET",),
    "layer on a scan": (SCAN + LAYER,),
    "layer under a scan": (SENTENCE + SCAN,),
    "highlighted scan": (SCAN + LAYER, f"/Highlight/C[1 1 0]{QUADS}{RECT}"),
}
PAGES = ["", "/Rotate 90", "/Rotate 180/CropBox[30 400 500 800]", "/Rotate 270"]


@pytest.mark.parametrize("entries", PAGES)
@pytest.mark.parametrize("case", HIDDEN)
def test_hidden_text_is_left_out_with_a_warning(case, entries):
    assert read(*HIDDEN[case], entries=entries) == ("The witness lives here.", ["hidden_text"])


@pytest.mark.parametrize("entries", PAGES)
@pytest.mark.parametrize("case", SHOWN)
def test_visible_text_stays(case, entries):
    assert read(*SHOWN[case], entries=entries) == (LINE, [])


@pytest.mark.parametrize(("old", "new"), [("900", "750"), ("1", "3"), ("900", "905")])
@pytest.mark.parametrize("rest", ["", " euros a month."])
def test_what_is_typed_on_a_patch_takes_the_place_of_what_it_covers(old, new, rest):
    patch = f"q 1 g 125.8 738 {6 * len(old) + 0.4} 13 re f Q "
    page = shown(72, 100, f"Rent is: {old}{rest}") + patch + shown(126, 100, new)
    assert read(page) == (f"Rent is: {new}{rest}", ["hidden_text"])


def test_a_label_on_a_black_box_is_read_in_its_place():
    page = SENTENCE + f"{BOX} f " + shown(150, 100, "REDACTED", state="1 g")
    assert read(page)[0] == "The witness REDACTED lives here."


def test_of_a_partly_covered_word_the_visible_letters_stay():
    assert read(SENTENCE + "180 738 25 13 re f")[0] == "The witness Mara Q lives here."


def test_one_covered_figure_is_left_out():
    assert read(shown(72, 100, "88818", font="Helvetica") + "88.7 738 5.5 13 re f") == ("888 8", ["hidden_text"])


def test_of_two_layers_in_one_place_the_visible_one_is_read():
    page = f"/OC /Off BDC {block('Die Zeugin wohnt hier, sagt er.')} EMC /Other BMC {SENTENCE} EMC"
    assert read(page) == (LINE, ["hidden_text"])


def test_cropped_text_is_left_out():
    assert read(SENTENCE + shown(72, 700, "Offer 500."), entries="/CropBox[0 400 595 842]") == (LINE, ["hidden_text"])


def test_a_printers_hidden_mark_in_the_margin_gets_no_warning():
    assert read(SENTENCE + shown(20, 825, "Job 250001", state="1 g")) == (LINE, [])


@pytest.mark.parametrize("entries", PAGES)
@pytest.mark.parametrize(("flags", "expected"), [(4, f"{LINE} Paid in full."), (2, LINE), (32, LINE)])
def test_the_text_of_a_stamp_is_read(flags, expected, entries):
    assert read(SENTENCE, f"/Stamp/F {flags}/AP<</N 10 0 R>>/Rect[0 0 595 842]", entries) == (expected, [])


@pytest.mark.parametrize("entries", PAGES)
def test_a_box_over_a_filled_field_hides_its_value(entries):
    field = "/Widget/FT/Tx/V(Mara Quill)/AP<</N 5 0 R>>/Rect[0 0 595 842]"
    box = "/Square/AP<</N 6 0 R>>/Rect[0 0 595 842]"
    assert read(BEFORE + AFTER, f"{field}>><</Subtype{box}", entries) == ("The witness lives here.", ["hidden_text"])
