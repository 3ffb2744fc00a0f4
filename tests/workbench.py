"""What a user does on the page."""

import json
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=90_000)

WORDS_BOX = """(wanted) => {
  const walker = document.createTreeWalker(document.getElementById("paper"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode, start = node.data.indexOf(wanted), range = new Range();
    if (start < 0) continue;
    range.setStart(node, start);
    range.setEnd(node, start + wanted.length);
    return range.getBoundingClientRect().toJSON();
  }
}"""
TRANSFER = """(files) => {
  const transfer = new DataTransfer();
  for (const [name, letters] of files) {
    transfer.items.add(new File([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))], name));
  }
  return transfer;
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def task(page, name):
    page.get_by_role("navigation", name="Tasks").get_by_role("link", name=name).click()


def view(page, name):
    page.get_by_role("radio", name=name).check()


def enter(page, text, name=None):
    """Types a text, and waits for its result in the named view."""
    page.get_by_label("Or paste a text").fill(text)
    button(page, "Read this text").click()
    if name:
        view(page, name)
    expect(button(page, "Download JSON")).to_be_enabled()


def start_correcting(page):
    button(page, "Correct").click()
    expect(button(page, "Download JSON")).to_be_enabled()


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def accessibility_faults(page):
    """What axe-core finds serious or critical on the screen as it is."""
    violations = Axe().run(page).response["violations"]
    grave = [each for each in violations if each["impact"] in ("serious", "critical")]
    return [(each["id"], node["html"][:200], node["failureSummary"]) for each in grave for node in each["nodes"][:3]]


def drop(page, files):
    transfer = page.evaluate_handle(TRANSFER, [[name, data.decode("latin-1")] for name, data in files.items()])
    page.dispatch_event("body", "drop", {"dataTransfer": transfer})


def point(page, words, across=0.5):
    """On the screen, some of the way across these words."""
    box = page.evaluate(WORDS_BOX, words)
    return box["x"] + across * box["width"], box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def download(page, what):
    with page.expect_download() as started:
        button(page, f"Download {what}").click()
    return started.value.path().read_text(encoding="utf-8")


def corrections(page, reviewer=None):
    if reviewer:
        page.get_by_label("Your name").fill(reviewer)
    return [json.loads(line) for line in download(page, "corrections").split("\n") if line]


def marked(record):
    """The words of each label in a line of annotated data, as Python slices them."""
    return {x["label"]: [record["text"][s["start"] : s["end"]] for s in x["spans"]] for x in record["annotations"]}


@contextmanager
def held(page, route):
    """Keeps the requests to a route waiting, as a slow server does."""
    waiting = []
    page.route(
        f"**/v1/{route}*", lambda request: waiting.append(request) if waiting is not None else request.continue_()
    )
    yield
    requests, waiting = waiting, None
    for request in requests:
        request.continue_()
