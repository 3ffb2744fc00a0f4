// The outline beside the text, as a tree that folds, filters and follows what is in sight. Only open units have rows.
import { $, element, fill, say, shortened } from "./dom.js";
import { isInSight, placeInSight } from "./paper.js";
import { state } from "./state.js";
import { goTo } from "./travel.js";

const DEEPEST = 5; // indent
const LONG = 6000; // characters
const MOST_MATCHES = 300;

let tree = { units: null };

// `folds` holds what the user has opened (true) or closed. Other units are open while the text in sight lies in them.
function newTree(doc) {
  const parents = new Set(doc.units.map(({ parent }) => parent));
  return { doc, units: doc.units, parents, folds: new Map(), path: [], rows: [], active: null };
}

function wordsOf(unit) {
  const opening = tree.doc.textOf({ start: unit.start, end: Math.min(unit.end, unit.start + 200) });
  return unit.heading ?? shortened(opening.replace(unit.number ?? "", "").replace(/^[\s.)]+/, ""), 60);
}

// The text in sight opens the way to its innermost heading, and below that only long units, not every list.
function isFollowedInto(unit) {
  const depth = tree.path.indexOf(unit);
  return depth >= 0 && (depth < tree.path.findLastIndex(({ heading }) => heading) || unit.end - unit.start > LONG);
}

function isOpen(unit) {
  return tree.parents.has(unit.index) && (tree.folds.get(unit) ?? isFollowedInto(unit));
}

function unfolded() {
  const open = new Set([null]);
  return tree.units.filter((unit) => {
    if (open.has(unit.parent) && isOpen(unit)) open.add(unit.index);
    return open.has(unit.parent);
  });
}

// The units whose number or words hold the filter, under those above them.
function filtered(filter) {
  const plain = (words) => words.toLowerCase().replace(/\s+/g, " ");
  const matches = tree.units.filter((unit) => plain(`${unit.number ?? ""} ${wordsOf(unit)}`).includes(plain(filter)));
  const wanted = new Set(matches.slice(0, MOST_MATCHES).flatMap((unit) => tree.doc.pathOf(unit)));
  const more = matches.length > MOST_MATCHES ? `These are the first ${MOST_MATCHES} entries that match.` : "";
  return [tree.units.filter((unit) => wanted.has(unit)), matches.length ? more : "No entry has these words."];
}

function row(unit, isFiltered) {
  const depth = tree.doc.pathOf(unit).length;
  const words = wordsOf(unit);
  const number = unit.number && element("b", {}, unit.number);
  const label = element("span", { className: unit.heading ? "" : "faint" }, number, " ", words);
  const properties = { id: `unit-${unit.index}`, role: "treeitem", ariaLevel: depth, dataset: { index: unit.index } };
  const item = element("li", properties, element("span", { className: "fold", ariaHidden: true }), label);
  if (!isFiltered && tree.parents.has(unit.index)) item.ariaExpanded = isOpen(unit);
  item.style.setProperty("--depth", Math.min(depth - 1, DEEPEST));
  return item;
}

// Scrolls the outline alone. scrollIntoView would move the text as well.
function keepInSight(item) {
  const [box, frame] = [item.getBoundingClientRect(), $("units").getBoundingClientRect()];
  if (box.top < frame.top || box.bottom > frame.bottom) $("units").scrollTop += box.top - frame.top - frame.height / 3;
}

function single(attribute, value, unit) {
  const [old, item] = [$("units").querySelector(`[${attribute}]`), unit && $(`unit-${unit.index}`)];
  if (old === item) return;
  old?.removeAttribute(attribute);
  item?.setAttribute(attribute, value);
  if (item) keepInSight(item);
}

function drawRows() {
  const filter = $("filter").value.trim();
  const opened = filter ? [] : [...tree.path.filter(isOpen), ...tree.folds].flat();
  fill($("units"), [tree, filter, ...opened], () => {
    const [rows, note] = filter ? filtered(filter) : [unfolded(), ""];
    tree.rows = rows;
    say($("no-units"), note);
    return rows.map((unit) => row(unit, filter));
  });
  const current = tree.path.findLast((unit) => tree.rows.includes(unit));
  const hasFocus = document.activeElement === $("units");
  if (!hasFocus || !tree.rows.includes(tree.active)) tree.active = current ?? tree.rows[0];
  $("units").hidden = !tree.rows.length;
  single("aria-current", "location", current);
  single("aria-selected", "true", hasFocus ? tree.active : undefined);
  if (tree.active) $("units").setAttribute("aria-activedescendant", `unit-${tree.active.index}`);
}

export function drawOutline() {
  const { doc, picked } = state;
  if (tree.units !== doc.units) {
    tree = newTree(doc);
    $("filter").value = "";
    setDrawer(false);
  }
  $("outline").hidden = $("show-outline").hidden = !doc.units.length;
  if (!doc.units.length) return;
  tree.path = doc.pathTo(picked && isInSight(picked) ? picked.start : placeInSight().offset);
  drawRows();
}

// In a narrow window, the outline lies over the text while it is wanted.
function setDrawer(isOut) {
  $("show-outline").ariaExpanded = isOut;
  $("outline").classList.toggle("out", isOut);
}

function go(unit, keepsFocus) {
  const wasOut = $("outline").matches(".out");
  setDrawer(false);
  goTo(unit, { keepsFocus: keepsFocus && !wasOut });
}

function fold(unit, isOpened) {
  if (tree.parents.has(unit.index)) tree.folds.set(unit, isOpened);
}

$("units").onclick = ({ target }) => {
  const unit = tree.units[target.closest("li")?.dataset.index];
  if (!unit) return;
  tree.active = unit;
  if (target.matches("[aria-expanded] > .fold")) fold(unit, !isOpen(unit));
  else go(unit, true);
  drawRows();
};
$("units").onkeydown = (event) => {
  const { rows, active, units } = tree;
  const moveTo = (unit) => (tree.active = unit ?? active);
  const at = rows.indexOf(active);
  const isExpanded = $(`unit-${active.index}`).ariaExpanded;
  const action = {
    ArrowDown: () => moveTo(rows[at + 1]),
    ArrowUp: () => moveTo(rows[at - 1]),
    Home: () => moveTo(rows[0]),
    End: () => moveTo(rows.at(-1)),
    ArrowRight: () => (isExpanded === "true" ? moveTo(rows[at + 1]) : fold(active, true)),
    ArrowLeft: () => (isExpanded === "true" ? fold(active, false) : moveTo(units[active.parent])),
    Enter: () => go(active, false),
  }[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
  drawRows();
};
$("filter").oninput = drawRows;
// Under the mouse, nothing may move between the press and the click.
$("units").onfocus = () => $("units").matches(":focus-visible") && drawRows();
document.addEventListener("click", (event) => {
  const isOutside = !event.composedPath().some((node) => node === $("outline") || node === $("show-outline"));
  if (isOutside) setDrawer(false);
});
$("outline").onkeydown = ({ key }) => {
  if (key !== "Escape" || !$("outline").matches(".out")) return;
  setDrawer(false);
  $("show-outline").focus({ preventScroll: true });
};
$("show-outline").onclick = () => {
  setDrawer(!$("outline").matches(".out"));
  $("units").focus({ preventScroll: true });
};
document.addEventListener("scroll", () => {
  if (state.isInReader) drawOutline();
});
