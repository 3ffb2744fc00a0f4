"""Reading a document on the page: its outline, the search box, its links, and copying with a citation."""

import re

import pytest
from pdfs import column, pdf
from playwright.sync_api import expect
from workbench import accessibility_faults, button, clipboard, drag, drop, point, press, start_correcting, view

pytest_plugins = ["page_fixtures"]

FILLER = "The tenant 😞 shall pay the rent monthly in advance. " * 12


def chapter(number, numeral):
    first = 40 * number + 1
    articles = (
        f"Article {n}\nTopic {n}\n\n(a) {FILLER}\n\n(b) It’s due on day {n}.\n\n" for n in range(first, first + 40)
    )
    return f"CHAPTER {numeral}\nPart of the whole\n\n{''.join(articles)}"


@pytest.fixture
def act(opened):
    drop(opened, {"act.txt": "".join(map(chapter, range(3), ["I", "II", "III"])).encode()})
    expect(button(opened, "Download JSON")).to_be_enabled()
    return opened


def entry(page, words):
    return page.get_by_role("treeitem", name=re.compile(rf"{words}\b"))


def passage(page, words):
    return page.locator(".words", has_text=re.compile(rf"{words}\b"))


def search(page, words):
    page.get_by_role("searchbox", name="Go to a citation").fill(words)
    press(page, "Enter")


def test_a_lawyer_reads_the_gdpr(opened, shared):
    page, place = opened, opened.locator("#place")
    with page.expect_file_chooser() as chooser:
        button(page, "Choose files").click()
    chooser.value.set_files(shared / "data/documents/en_gdpr_eurlex.html")
    expect(entry(page, "CHAPTER XI")).to_be_visible()

    search(page, "art 17(1)(b)")
    withdraws = passage(page, "the data subject withdraws consent on which")
    expect(withdraws).to_be_in_viewport()
    expect(page.locator("#units [aria-current]")).to_contain_text("Right to erasure")
    button(page, "Copy with citation").click()
    assert re.fullmatch(
        r"\(b\)\s+the data subject withdraws .* for the processing;\n\n\(en_gdpr_eurlex.html, Article 17\(1\)\(b\)\)",
        clipboard(page),
    )

    withdraws.get_by_role("button", name="processing").first.click()
    expect(page.get_by_role("dialog", name="Definition")).to_contain_text("means any operation or set of operations")
    press(page, "Tab", "Enter")
    expect(place).to_have_text("Article 4(2)")
    page.go_back()
    expect(withdraws.get_by_role("button", name="processing").first).to_be_focused()
    withdraws.get_by_role("link", name="Article 6(1)").click()
    expect(place).to_have_text("Article 6(1)(a)")
    expect(passage(page, "given consent to the processing of his or her personal data for one")).to_be_in_viewport()
    page.mouse.click(*point(page, "for one or more specific purposes;"))
    button(page, "← Back to Article 17(1)(b)").click()
    expect(withdraws).to_be_in_viewport()

    search(page, "Article 17")
    expect(place).to_have_text("Article 17")
    button(page, "Copy with citation").click()
    assert clipboard(page).endswith("or defence of legal claims.\n\n(en_gdpr_eurlex.html, Article 17)")


def test_the_outline_folds_filters_and_follows(act):
    entry(act, "CHAPTER III").locator(".fold").click()
    for name, number in ("Sentences", 110), ("Chunks", 90):
        view(act, name)
        expect(button(act, "Download JSON")).to_be_enabled()
        entry(act, f"Topic {number}").click()
        expect(passage(act, f"Topic {number}")).to_be_in_viewport()
    view(act, "Text")
    expect(passage(act, "Topic 90")).to_be_in_viewport()
    entry(act, "CHAPTER III").locator(".fold").click()
    expect(act.get_by_role("treeitem")).to_have_count(3)

    passage(act, "Topic 50").evaluate("heading => heading.scrollIntoView()")
    expect(act.locator("#units [aria-current]")).to_contain_text("Topic 50")
    act.get_by_label("Filter the outline").fill("topic 117")
    expect(act.get_by_role("treeitem")).to_contain_text(["CHAPTER III", "Topic 117"])
    press(act, "Tab", "End", "Enter")
    expect(passage(act, "Topic 117")).to_be_focused()
    expect(passage(act, "Topic 117")).to_be_in_viewport()


def test_one_box_finds_words_and_citations(act):
    found = act.locator("#found")
    press(act, "/")
    act.keyboard.insert_text("IT'S  due on day 11")
    expect(found).to_have_text("11 found")
    press(act, "Enter")
    expect(found).to_have_text("1 of 11")
    press(act, "Shift+Enter")
    expect(passage(act, "day 119")).to_be_in_viewport()
    search(act, "(b)")
    expect(found).to_have_text("120 places")
    act.get_by_role("button", name="Article 7(b)").click()
    expect(passage(act, "day 7")).to_be_in_viewport()
    act.go_back()
    expect(passage(act, "day 119")).to_be_in_viewport()
    search(act, "Article 500")
    expect(found).to_have_text("Not found")


def test_text_selects_as_on_any_page_and_is_copied_with_its_citation_and_page(opened):
    pages = column("Article 1||The lease stands."), column("Article 2||The rent is due. It is paid monthly.")
    drop(opened, {"a.pdf": pdf(*pages)})
    view(opened, "Evidence")
    expect(opened.locator("mark")).not_to_have_count(0)
    expect(opened.locator(".page")).to_have_attribute("data-before", "page 2")
    drag(opened, point(opened, "paid", 0.01), point(opened, "monthly", 0.99))
    press(opened, "Control+c")
    assert clipboard(opened) == "paid monthly"
    expect(button(opened, "Mark")).to_be_hidden()
    button(opened, "Copy with citation").click()
    assert clipboard(opened) == "paid monthly\n\n(a.pdf, Article 2, page 2)"
    button(opened, "Copy all of Article 2").click()
    assert clipboard(opened) == "Article 2\n\nThe rent is due. It is paid monthly.\n\n(a.pdf, Article 2, page 2)"
    opened.mouse.click(*point(opened, "stands"))
    expect(opened.locator("#place")).to_have_text("Article 1, page 1")
    drag(opened, point(opened, "stands"), point(opened, "monthly"))
    expect(opened.locator("#place")).to_have_text("Article 1 to Article 2, pages 1–2")


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_every_screen_fits_and_has_no_serious_accessibility_fault(page, served, width, scheme):
    def check():
        assert accessibility_faults(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width

    page.set_viewport_size({"width": width, "height": 720})
    page.emulate_media(color_scheme=scheme)
    page.goto(served)
    check()
    page.locator(".card", has_text="Read a document").click()
    check()
    button(page, "A contract").click()
    page.locator("#paper .reference").press("Enter")
    page.locator("#paper .term").press("Enter")
    check()
    press(page, "Escape")
    if width < 1000:
        button(page, "Outline").click()
        check()
        press(page, "Escape")
    for name in "Sentences", "Chunks", "Clauses":
        view(page, name)
        expect(button(page, "Download JSON")).to_be_enabled()
        check()
    start_correcting(page)
    page.locator(".quotation").first.click()
    check()
    view(page, "Evidence")
    page.get_by_label("Look for").select_option("money")
    page.locator(".quotation").first.click()
    check()
    button(page, "Confirm").click()
    button(page, "Close").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    check()
    press(page, "Escape")
    drop(page, {"a.csv": b"Ref,Story\n1,The rent is due."})
    expect(page.get_by_role("dialog")).to_contain_text("Which column")
    check()


def test_a_definition_closes_when_the_window_narrows(opened):
    button(opened, "A contract").click()
    opened.locator("#paper .term").press("Enter")
    expect(opened.locator("#definition")).to_be_visible()
    opened.set_viewport_size({"width": 360, "height": 720})
    expect(opened.locator("#definition")).to_be_hidden()
