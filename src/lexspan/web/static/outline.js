// The outline beside the text. Each entry leads to its unit.
import { $, element, fill, shortened } from "./dom.js";
import { reveal, tint } from "./paper.js";
import { state } from "./state.js";

const WIDE = matchMedia("(min-width: 72rem)"); // as in page.css
const DEEPEST = 5;

function entries(doc) {
  const depths = [];
  return doc.units.map((unit) => {
    depths.push(unit.parent === null ? 0 : depths[unit.parent] + 1);
    const opening = doc.textOf({ start: unit.start, end: Math.min(unit.end, unit.start + 200) });
    const words = unit.heading ?? shortened(opening.replace(unit.number ?? "", "").replace(/^[\s.)]+/, ""), 50);
    const number = unit.number && element("b", {}, unit.number);
    const button = element("button", { title: unit.citation ?? "" }, number, " ", words);
    button.onclick = () => goTo(unit, button);
    const entry = element("li", { className: unit.heading ? "" : "faint" }, button);
    entry.style.setProperty("--depth", Math.min(depths.at(-1), DEEPEST));
    return entry;
  });
}

function goTo(unit, button) {
  $("units").querySelector("[aria-current]")?.removeAttribute("aria-current");
  button.setAttribute("aria-current", "location");
  if (!WIDE.matches) $("outline").open = false;
  const lineEnd = state.doc.text.indexOf("\n", unit.start);
  tint("reached", { start: unit.start, end: lineEnd < 0 ? unit.end : Math.min(lineEnd, unit.end) });
  reveal(unit);
}

export function drawOutline() {
  const { doc } = state;
  $("outline").hidden = !doc.units.length;
  fill($("units"), [doc.units], () => entries(doc));
}

WIDE.onchange = () => ($("outline").open = WIDE.matches);
WIDE.onchange();
