// Cross-references, which lead to their units, and defined terms, which show their definitions.
import { placeOf } from "./doc.js";
import { $, element, shortened } from "./dom.js";
import { state } from "./state.js";
import { goTo } from "./travel.js";

const GAP = 8; // pixels between a definition and its term, or the window's edge
let asked = null; // the term whose definition is shown

// As spans to draw. They may overlap, as the units of a range do, and then the first is kept.
export function linksOf(doc) {
  const references = doc.references.flatMap(({ start, end, target, is_broken }) => {
    if (is_broken) return { start, end, className: "broken", title: "This document has no such provision" };
    return target === null ? [] : { start, end, className: "reference", role: "link", data: { target, from: start } };
  });
  const terms = doc.definitions.flatMap(({ uses }, definition) => {
    return uses.map((use) => ({ ...use, className: "term", role: "button", data: { definition, from: use.start } }));
  });
  const apart = [];
  for (const link of [...references, ...terms].sort((one, other) => one.start - other.start || one.end - other.end)) {
    if (link.start >= (apart.at(-1)?.end ?? 0)) apart.push(link);
  }
  return apart;
}

function showDefinition(term) {
  const { doc } = state;
  const definition = doc.definitions[term.dataset.definition];
  const onclick = () => goTo(definition, { from: Number(term.dataset.from) });
  const place = element("cite", {}, placeOf({ citation: doc.citationOf(definition), pages: doc.pagesOf(definition) }));
  const button = element("button", { className: "quiet", onclick }, "Go to the definition");
  const words = element("blockquote", { tabIndex: 0 }, doc.textOf(definition));
  const card = $("definition");
  card.replaceChildren(words, element("div", { className: "row" }, place, button));
  asked = term;
  card.showPopover();
  const { left, top, bottom } = term.getBoundingClientRect();
  const fitsBelow = bottom + GAP + card.offsetHeight < innerHeight;
  card.style.left = `${Math.max(Math.min(left, $("paper").getBoundingClientRect().right - card.offsetWidth - GAP), GAP)}px`;
  card.style.top = `${scrollY + (fitsBelow ? bottom + GAP : Math.max(top - GAP - card.offsetHeight, GAP))}px`;
  words.focus({ preventScroll: true });
}

export function linkAt(target) {
  return target.closest(".reference, .term");
}

function follow(event) {
  const link = linkAt(event.target);
  if (!link) return;
  event.preventDefault();
  if (link.matches(".term")) showDefinition(link);
  else goTo(state.doc.units[link.dataset.target], { from: Number(link.dataset.from) });
}

$("definition").addEventListener("beforetoggle", ({ newState, target }) => {
  if (newState === "closed" && target.contains(document.activeElement)) asked.focus({ preventScroll: true });
});
// At another width the term is somewhere else, and the card may lie outside the window.
let lastWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== lastWidth) $("definition").hidePopover();
  lastWidth = innerWidth;
});
$("paper").addEventListener("click", (event) => {
  if (getSelection().isCollapsed) follow(event);
});
$("paper").addEventListener("keydown", (event) => {
  if (event.key === "Enter" || (event.key === " " && event.target.matches(".term"))) follow(event);
});
// A tooltip is made only when it is wanted: a long act has thousands of links.
$("paper").addEventListener("mouseover", ({ target }) => {
  const { doc } = state;
  const link = linkAt(target);
  if (link)
    link.title = shortened(doc.textOf(doc.units[link.dataset.target] ?? doc.definitions[link.dataset.definition]), 300);
});
