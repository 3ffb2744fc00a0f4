// While correcting: selecting whole words by mouse, touch or keyboard, and moving the edges of the selection.
import { $, say, shortened } from "./dom.js";
import { boxOf, offsetAtPoint, placeInSight, reveal, selectedSpan, tint } from "./paper.js";
import { change, state } from "./state.js";

const HANDLES = { start: $("start-handle"), end: $("end-handle") };
let dragged = null; // the words that a handle has been dragged over
let anchor = 0; // the number of the word from which Shift selects

const isOpenToChange = () => state.isInReader && state.isCorrecting && Boolean(state.job.answer);

function select(span) {
  getSelection().removeAllRanges();
  change({ selection: span });
}

// The selection with one edge at another word, or null if the edges would cross.
function withEdge(edge, number) {
  const { words } = state.doc;
  const [first, last] = words.numbers(state.selection);
  return edge === "start" ? words.span(number, last) : words.span(first, number);
}

function resize(span) {
  getSelection().removeAllRanges();
  if (state.selection.label === undefined) select(span);
  else state.view.resize(span);
}

function nudge(edge, step) {
  const [first, last] = state.doc.words.numbers(state.selection);
  const span = withEdge(edge, (edge === "start" ? first : last) + step);
  if (span) resize(span);
}

// The nearest word on the line above or below.
function wordOnOtherLine(number, step) {
  const { words } = state.doc;
  const boxAt = (at) => boxOf(words.span(at));
  const from = boxAt(number);
  const isBeside = (box, other) => Math.abs(box.top - other.top) < from.height / 2;
  while (words.span(number + step) && isBeside(boxAt(number), from)) number += step;
  const line = boxAt(number);
  const isNearer = (box) => Math.abs(box.left - from.left) < Math.abs(boxAt(number).left - from.left);
  while (words.span(number + step) && isBeside(boxAt(number + step), line) && isNearer(boxAt(number + step)))
    number += step;
  return number;
}

function move(key, isExtending) {
  const { doc, selection } = state;
  const step = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
  if (!selection) return select(doc.words.span((anchor = doc.words.numberAt(placeInSight().offset))));
  if (isExtending && selection.label !== undefined) return nudge("end", step);
  const [first, last] = doc.words.numbers(selection);
  if (anchor !== first && anchor !== last) anchor = first;
  const movesFirst = isExtending ? anchor === last : step < 0;
  const from = movesFirst ? first : last;
  const to = key === "ArrowUp" || key === "ArrowDown" ? wordOnOtherLine(from, step) : from + step;
  if (!doc.words.span(to)) return;
  if (!isExtending) anchor = to;
  select(doc.words.span(Math.min(anchor, to), Math.max(anchor, to)));
  reveal(doc.words.span(to), { onlyIfHidden: true });
}

function placeHandles(span) {
  const areShown = span && state.view.resize && getSelection().isCollapsed; // a phone's own selection has its own
  const frame = areShown && $("paper").offsetParent.getBoundingClientRect();
  for (const [edge, handle] of Object.entries(HANDLES)) {
    handle.hidden = !areShown;
    if (!areShown) continue;
    const start = edge === "start" ? span.start : span.end - 1;
    const box = boxOf({ start, end: start + 1 });
    handle.style.left = `${(edge === "start" ? box.left : box.right) - frame.left}px`;
    handle.style.top = `${box.top + box.height / 2 - frame.top}px`;
  }
}

export function drawSelection() {
  const span = dragged ?? state.selection;
  $("bar").hidden = !span;
  say($("quote"), span ? shortened(state.doc.textOf(span), 80) : "");
  tint("selected", span && span.label === undefined ? [span] : []); // a mark has a colour of its own
  placeHandles(span);
  if (span) state.view.drawBar();
}

document.addEventListener("selectionchange", () => {
  const span = isOpenToChange() && selectedSpan(state.doc);
  if (span) change({ selection: state.doc.words.span(...state.doc.words.numbers(span)) });
});

$("paper").onclick = ({ target, clientX, clientY }) => {
  if (!isOpenToChange() || !getSelection().isCollapsed) return;
  const offset = target.closest(".words") && offsetAtPoint(clientX, clientY);
  if (offset === null) return select(null);
  // The caret falls between two letters, and the nearer word is meant.
  const { text, words } = state.doc;
  const word = words.span(words.numberAt(/\s/.test(text[offset]) ? offset - 1 : offset));
  select(state.view.markAt?.(word) ?? word);
};

$("paper").onkeydown = (event) => {
  const { key } = event;
  if (!isOpenToChange() || event.ctrlKey || event.metaKey || event.altKey) return;
  const scrolls = !state.selection && (key === "ArrowUp" || key === "ArrowDown");
  if (key.startsWith("Arrow") && !scrolls) move(key, event.shiftKey);
  else if (state.selection && key === "Enter") state.view.enter();
  else if (state.selection && (key === "Delete" || key === "Backspace")) state.view.erase();
  else return;
  event.preventDefault();
};

for (const [edge, handle] of Object.entries(HANDLES)) {
  handle.onpointerdown = (event) => {
    event.preventDefault();
    handle.setPointerCapture(event.pointerId);
    document.body.classList.add("resizing"); // so that the point under the handle is the text's
  };
  handle.onpointermove = ({ pointerId, clientX, clientY }) => {
    const offset = handle.hasPointerCapture(pointerId) ? offsetAtPoint(clientX, clientY) : null;
    if (offset === null) return;
    const [first, last] = state.doc.words.numbers({ start: offset, end: offset });
    dragged = withEdge(edge, edge === "start" ? first : last) ?? dragged;
    drawSelection();
  };
  handle.onlostpointercapture = () => {
    const span = dragged;
    dragged = null;
    document.body.classList.remove("resizing");
    if (span) resize(span);
  };
}

for (const button of $("nudges").querySelectorAll("button")) {
  button.onclick = () => nudge(button.dataset.edge, Number(button.dataset.step));
}
function deselect() {
  select(null);
  $("paper").focus({ preventScroll: true });
}
$("deselect").onclick = deselect;
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && state.isInReader && state.selection && !$("dialog").open) deselect();
});
new ResizeObserver(() => state.isInReader && placeHandles(state.selection)).observe($("paper"));
