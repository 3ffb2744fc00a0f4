"""What the codes of the symbol fonts show. Word and PDFs also store them 0xF000 higher, as private characters."""


def by_code(*rows: tuple[int, str]) -> dict[int, str]:
    return {code: character for first, row in rows for code, character in enumerate(row, first)}


# All but the pieces of which large brackets are built.
SYMBOL = by_code(
    (0x20, " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"),
    (0xA0, "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑"),
    (0xF1, "⟩∫"),
)
# The boxes, ticks, bullets, numbers and arrows. An empty box of any design is ☐.
WINGDINGS = by_code(
    (0x20, " ✏✂✁"),
    (0x28, "☎✆✉✉"),
    (0x3E, "✇✍"),
    (0x45, "☜☞☝☟✋☺😐☹"),
    (0x6C, "●❍■☐☐☐☐⬧⧫◆❖⬥☒"),
    (0x80, "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"),
    (0x9E, "·•▪○○○◉◎○▪☐"),
    (0xAA, "✦★✶✴✹✵"),
    (0xD7, "⮘➢"),
    (0xDF, "←→↑↓↖↗↙↘←➔↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳"),
    (0xFB, "✗✓☒☑"),
)
WINGDINGS_2 = by_code((0x4F, "✗✓☒☑☒☒"), (0x97, "•"), (0xA3, "☐"))
