// Draws the text as passages with spans over them, and maps between offsets and places in the DOM.
// A passage's words are exactly its slice of the text: numbers and keys are drawn by CSS, and hold no characters.
import { $, element, fill } from "./dom.js";
import { countBelow } from "./offsets.js";

const LONG = 50_000; // characters, from which only the passages in sight are laid out
const LONGEST_PARAGRAPH = 4000; // characters, after which any line's end parts two passages

let passages = [];
let bodies = []; // the element with each passage's words

export function paragraphsOf(doc) {
  const blocks = doc.extracted.blocks ?? [];
  const paragraphs = blocks.length ? blocks.map(doc.offsets.inUnits) : plainParagraphs(doc.text);
  const headings = new Map(doc.units.map((unit) => [unit.start, unit.heading]));
  return paragraphs.map((paragraph) => {
    const heading = headings.get(paragraph.start);
    const isHeading = heading && doc.textOf(paragraph).trimEnd().endsWith(heading);
    return { start: paragraph.start, end: paragraph.end, kind: isHeading ? "heading" : paragraph.kind };
  });
}

function plainParagraphs(text) {
  const paragraphs = [];
  let start = 0;
  for (const { 0: gap, index } of text.matchAll(/\r?\n(?:\s*\n)?/g)) {
    if (!/\n.*\n/s.test(gap) && index - start < LONGEST_PARAGRAPH) continue;
    paragraphs.push({ start, end: index });
    start = index + gap.length;
  }
  return [...paragraphs, { start, end: text.length }].filter(({ start, end }) => start < end);
}

// `sources` are what the passages are made from. A passage has offsets, and perhaps a `kind` and a `caption`.
export function drawPassages(doc, sources, makePassages) {
  $("paper").classList.toggle("long", doc.text.length > LONG);
  fill($("paper"), [doc, ...sources], () => {
    passages = makePassages();
    bodies = passages.map(({ start }) => element("div", { className: "words", dataset: { start } }));
    return passages.map(({ kind = "paragraph", caption = [] }, at) => {
      return element("div", { className: `passage ${kind}` }, ...caption, bodies[at]);
    });
  });
}

// A span has offsets, a `className`, and perhaps a `title`, a tag `before` or `after` it, and the one `passage` that
// it is for. Spans may overlap. Only passages whose spans have changed are drawn again.
export function drawSpans(doc, spans) {
  const ends = passages.map(({ end }) => end);
  const shares = passages.map(() => []);
  for (const span of spans) {
    const first = span.passage ?? countBelow(ends, span.start + 1);
    const last = span.passage ?? passages.length - 1;
    for (let at = first; at <= last && passages[at].start < span.end; at++) shares[at].push(span);
  }
  for (const [at, own] of shares.entries())
    fill(bodies[at], [JSON.stringify(own)], () => pieces(doc, passages[at], own));
}

function* pieces(doc, passage, spans) {
  const inner = spans.flatMap(({ start, end }) => [start, end]).filter((at) => passage.start < at && at < passage.end);
  const edges = [...new Set([passage.start, ...inner, passage.end])].sort((one, other) => one - other);
  const coming = spans.toSorted((one, other) => other.start - one.start);
  let open = [];
  for (let at = 1; at < edges.length; at++) {
    const [start, end] = [edges[at - 1], edges[at]];
    while (coming.length && coming.at(-1).start <= start) open.push(coming.pop());
    open = open.filter((span) => span.end > start);
    let piece = doc.textOf({ start, end });
    for (const span of open) {
      piece = element(span.tag ?? "span", { className: span.className }, piece);
      if (span.title) piece.title = span.title;
      if (span.before && span.start === start) piece.dataset.before = span.before;
      if (span.after && span.end === end) piece.dataset.after = span.after;
    }
    yield piece;
  }
}

// Of a place in the DOM. One between passages counts as the start of the next.
export function offsetOf(node, offset) {
  const before = new Range();
  const body = (node instanceof Element ? node : node.parentElement).closest(".words");
  if (!body) {
    before.setStart(node, offset);
    const next = bodies.findIndex((each) => before.comparePoint(each, 0) >= 0);
    return passages[next]?.start ?? passages.at(-1).end;
  }
  before.setStart(body, 0);
  before.setEnd(node, offset);
  return Number(body.dataset.start) + before.toString().length;
}

export function offsetAtPoint(x, y) {
  const caret = document.caretPositionFromPoint?.(x, y);
  const range = caret ? null : document.caretRangeFromPoint?.(x, y); // Safari
  const [node, offset] = caret ? [caret.offsetNode, caret.offset] : [range?.startContainer, range?.startOffset];
  return node && $("paper").contains(node) ? offsetOf(node, offset) : null;
}

// The text node that holds the character at an offset, and its offset there.
function locate(offset) {
  const at = Math.min(
    countBelow(
      passages.map(({ end }) => end),
      offset + 1,
    ),
    passages.length - 1,
  );
  const walker = document.createTreeWalker(bodies[at], NodeFilter.SHOW_TEXT);
  let left = Math.max(offset - passages[at].start, 0);
  while (walker.nextNode()) {
    if (left < walker.currentNode.length) return [walker.currentNode, left];
    left -= walker.currentNode.length;
  }
  return [walker.currentNode, walker.currentNode.length - 1];
}

export function rangeOf({ start, end }) {
  const range = new Range();
  const [node, last] = locate(end - 1);
  range.setStart(...locate(start));
  range.setEnd(node, last + 1);
  return range;
}

// Tints a span, or with null nothing, and leaves the DOM as it is.
export function tint(name, span) {
  if (span) CSS.highlights?.set(name, new Highlight(rangeOf(span)));
  else CSS.highlights?.delete(name);
}

// Scrolls until a span's start is a third of the way down the window.
export function reveal(span, { onlyIfHidden = false } = {}) {
  const range = rangeOf({ start: span.start, end: span.start + 1 });
  const { top } = range.getBoundingClientRect();
  if (onlyIfHidden && 0.1 * innerHeight < top && top < 0.7 * innerHeight) return;
  range.startContainer.parentElement.scrollIntoView();
  scrollBy(0, range.getBoundingClientRect().top - innerHeight / 3);
}

export function firstOffsetInSight() {
  return passages[bodies.findIndex((body) => body.parentElement.getBoundingClientRect().bottom > 0)]?.start ?? 0;
}
