// Names the place of what is selected or picked, and copies it with its citation and page.
import { placeOf } from "./doc.js";
import { $, say } from "./dom.js";
import { linkAt } from "./links.js";
import { offsetAtPoint, selectedSpan, sideline, tint } from "./paper.js";
import { change, state } from "./state.js";

const SHORT = 1500; // characters. Of a longer passage that was gone to, only the first line is tinted.
let isPressed = false; // the bar waits for the end of a drag, so as not to come up under the pointer

const chosen = () => (state.isCorrecting ? null : (selectedSpan(state.doc) ?? state.picked));

// A passage across several units, but not all of the one around them, is cited from its first to its last.
function placeOfPassage(span) {
  const { doc } = state;
  const around = doc.unitAround(span);
  const [first, last] = [span.start, span.end - 1].map((start) => doc.citationOf({ start, end: start + 1 }));
  const isWhole = around?.start === span.start && around.end === span.end;
  const isRange = !isWhole && first && last && first !== last && first !== around?.citation;
  return placeOf({ citation: isRange ? `${first} to ${last}` : around?.citation, pages: doc.pagesOf(span) });
}

// The smallest unit that holds more than the span.
function largerUnit(span) {
  const isLarger = (unit) => unit.end >= span.end && unit.end - unit.start > span.end - span.start;
  return state.doc.pathTo(span.start).findLast((unit) => unit.citation && isLarger(unit));
}

async function copy(span) {
  const { doc } = state;
  const source = [doc.isTyped ? "" : doc.name, placeOfPassage(span)].filter(Boolean).join(", ");
  try {
    await navigator.clipboard.writeText(doc.textOf(span) + (source && `\n\n(${source})`));
    say($("place"), ["Copied", placeOfPassage(span)].filter(Boolean).join(": "));
  } catch {
    say($("place"), "The browser allows no copying by button here. Select the words, and press Ctrl+C.");
  }
}

function tintedPart({ start, end }) {
  if (end - start <= SHORT) return { start, end };
  const [firstLine] = state.doc.text.slice(start, start + SHORT).split("\n");
  return { start, end: start + firstLine.length };
}

export function drawCiting() {
  const { picked, wayBack } = state;
  const span = chosen();
  const larger = span && largerUnit(span);
  $("citing").hidden = !span && !wayBack;
  $("copy").hidden = !span;
  $("way-back").hidden = !wayBack;
  $("way-back").textContent = `← Back to ${wayBack}`;
  say($("place"), span ? placeOfPassage(span) : "");
  $("copy-unit").hidden = !larger;
  $("copy-unit").textContent = `Copy all of ${larger?.citation}`;
  sideline(span === picked ? picked : null);
  tint("picked", span && span === picked && !picked.label ? [tintedPart(picked)] : []); // a mark has its own colour
}

function unpick() {
  getSelection().removeAllRanges();
  change({ picked: null, wayBack: null });
}

$("copy").onclick = () => copy(chosen());
$("copy-unit").onclick = () => copy(largerUnit(chosen()));
$("way-back").onclick = () => history.back();
$("unpick").onclick = unpick;
$("citing").onmousedown = (event) => event.preventDefault(); // which would end the selection

// A click picks the clause that it falls in, and a second click lets it go.
$("paper").addEventListener("click", ({ target, clientX, clientY }) => {
  if (state.isCorrecting || !getSelection().isCollapsed || linkAt(target)) return;
  const start = target.closest(".words") && offsetAtPoint(clientX, clientY);
  const unit = start === null ? null : state.doc.unitAround({ start, end: start });
  change({ picked: unit === state.picked ? null : unit });
});
$("paper").addEventListener("mousedown", () => (isPressed = true));
document.addEventListener("mouseup", () => {
  if (isPressed) drawCiting();
  isPressed = false;
});
document.addEventListener("selectionchange", () => {
  if (state.isInReader && !isPressed) drawCiting();
});
document.addEventListener("keydown", ({ key }) => {
  const isForOther = $("dialog").open || $("definition").matches(":popover-open");
  if (key === "Escape" && state.isInReader && state.picked && !isForOther) unpick();
});
// The browser would leave out passages that are not laid out, and take in the captions of chunks.
document.addEventListener("copy", (event) => {
  const span = state.isInReader && selectedSpan(state.doc);
  if (!span) return;
  event.clipboardData.setData("text/plain", state.doc.textOf(span));
  event.preventDefault();
});
