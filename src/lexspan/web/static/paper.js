// Draws the text as passages with spans over them, and maps between offsets and places in the DOM.
// A passage's words are exactly its slice of the text: numbers and keys are drawn by CSS, and hold no characters.
import { $, element, fill } from "./dom.js";
import { countBelow } from "./offsets.js";

const LONG = 50_000; // characters, from which only the passages in sight are laid out
const NEAR = 30; // passages, which fill more than a window
const READING_LINE = 170; // pixels from the window's top: where a place is brought to, and where the outline looks

let shown = null; // the text
let passages = [];
let ends = []; // of the passages
let bodies = []; // the element with each passage's words

const passageAt = (offset) => Math.min(countBelow(ends, offset + 1), passages.length - 1);

// `sources` are what the passages are made from. A passage has offsets and a `kind`, and perhaps an `indent`, a
// `caption` and `opensUnit`. If they are other passages of the same text, this gives the place that was in sight.
export function drawPassages(doc, sources, makePassages) {
  let place = null;
  $("paper").classList.toggle("long", doc.text.length > LONG);
  fill($("paper"), [doc, ...sources], () => {
    if (doc === shown && $("paper").getBoundingClientRect().top < 0) place = placeInSight();
    shown = doc;
    passages = makePassages();
    ends = passages.map(({ end }) => end);
    bodies = passages.map(({ start }) => element("div", { className: "words", dataset: { start } }));
    return passages.map(({ kind, indent, opensUnit, caption = [] }, at) => {
      const className = ["passage", kind, indent && `indent${indent}`, opensUnit && "opening"]
        .filter(Boolean)
        .join(" ");
      if (kind === "heading") Object.assign(bodies[at], { role: "heading", ariaLevel: 2 });
      return element("div", { className }, ...caption, bodies[at]);
    });
  });
  return place;
}

// A span has offsets, a `className`, and perhaps a `title`, a tag `before` or `after` it, and the one `passage` that
// it is for. A link has a `role` and `data`. Spans may overlap. Only passages whose spans have changed are drawn again.
export function drawSpans(doc, spans) {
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
      piece = element(span.tag ?? "span", { className: span.className, dataset: span.data }, piece);
      if (span.role) Object.assign(piece, { role: span.role, tabIndex: 0 });
      if (span.title) piece.title = span.title;
      if (span.before && span.start === start) piece.dataset.before = span.before;
      if (span.after && span.end === end) piece.dataset.after = span.after;
    }
    yield piece;
  }
}

// Of a place in the DOM. One between passages counts as the start of the next.
function offsetOf(node, offset) {
  const before = new Range();
  const body = (node instanceof Element ? node : node.parentElement).closest("#paper .words");
  if (!body) {
    before.setStart(node, offset);
    const next = bodies.findIndex((each) => before.comparePoint(each, 0) >= 0);
    return passages[next]?.start ?? passages.at(-1).end;
  }
  before.setStart(body, 0);
  before.setEnd(node, offset);
  return Number(body.dataset.start) + before.toString().length;
}

// What the browser has selected of the text, without the white space around it, or null.
export function selectedSpan(doc) {
  const native = getSelection();
  if (native.isCollapsed || !passages.length || !$("paper").contains(native.anchorNode)) return null;
  const [first, last] = [native.getRangeAt(0), native.getRangeAt(native.rangeCount - 1)];
  const start = offsetOf(first.startContainer, first.startOffset);
  const words = doc.text.slice(start, offsetOf(last.endContainer, last.endOffset));
  const span = { start: start + words.length - words.trimStart().length, end: start + words.trimEnd().length };
  return span.start < span.end ? span : null;
}

export function offsetAtPoint(x, y) {
  const caret = document.caretPositionFromPoint?.(x, y);
  const range = caret ? null : document.caretRangeFromPoint?.(x, y); // Safari
  const [node, offset] = caret ? [caret.offsetNode, caret.offset] : [range?.startContainer, range?.startOffset];
  return node && $("paper").contains(node) ? offsetOf(node, offset) : null;
}

// The text node that holds the character at an offset, and its offset there.
function locate(offset) {
  const at = passageAt(offset);
  const walker = document.createTreeWalker(bodies[at], NodeFilter.SHOW_TEXT);
  let left = Math.max(offset - passages[at].start, 0);
  while (walker.nextNode()) {
    if (left < walker.currentNode.length) return [walker.currentNode, left];
    left -= walker.currentNode.length;
  }
  return [walker.currentNode, walker.currentNode.length - 1];
}

function edgesOf({ start, end }) {
  const [[startContainer, startOffset], [endContainer, last]] = [locate(start), locate(end - 1)];
  return { startContainer, startOffset, endContainer, endOffset: last + 1 };
}

export function boxOf(span) {
  const { startContainer, startOffset, endContainer, endOffset } = edgesOf(span);
  const range = new Range();
  range.setStart(startContainer, startOffset);
  range.setEnd(endContainer, endOffset);
  return range.getBoundingClientRect();
}

const topOf = (offset) => boxOf({ start: offset, end: offset + 1 }).top;

// Tints spans, and leaves the DOM as it is. It holds until their passages are drawn again.
export function tint(name, spans) {
  CSS.highlights.set(name, new Highlight(...spans.map((span) => new StaticRange(edgesOf(span)))));
}

// Draws a line beside the passages of a span, or with null beside none.
export function sideline(span) {
  for (const passage of $("paper").querySelectorAll(".picked")) passage.classList.remove("picked");
  const own = span ? bodies.slice(passageAt(span.start), passageAt(span.end - 1) + 1) : [];
  for (const body of own) body.parentElement.classList.add("picked");
}

// The first passage that reaches below the reading line: its `offset`, and its `top` in the window.
export function placeInSight() {
  const boxAt = (at) => bodies[at].parentElement.getBoundingClientRect();
  let [low, high] = [0, bodies.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (boxAt(middle).bottom <= READING_LINE + 1) low = middle + 1;
    else high = middle;
  }
  return bodies.length ? { offset: passages[low].start, top: topOf(passages[low].start) } : { offset: 0, top: 0 };
}

// A long text's passages get their true heights only as they come into sight, which would move the place. So those
// around it are laid out first.
export function returnTo({ offset, top }) {
  if (!bodies.length) return;
  const at = passageAt(offset);
  for (const body of bodies.slice(Math.max(at - NEAR, 0), at + NEAR)) body.parentElement.classList.add("laid-out");
  scrollBy(0, topOf(offset) - top);
}

export function isInSight({ start }) {
  const top = topOf(start);
  return 0.7 * READING_LINE < top && top < 0.75 * innerHeight;
}

// Scrolls until a span starts at the reading line.
export function reveal(span, { onlyIfHidden = false } = {}) {
  if (!onlyIfHidden || !isInSight(span)) returnTo({ offset: span.start, top: READING_LINE });
}

// So that Tab, and a screen reader, go on from there.
export function focusAt(offset) {
  Object.assign(bodies[passageAt(offset)], { tabIndex: -1 }).focus({ preventScroll: true });
}
