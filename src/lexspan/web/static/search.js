// The one box that goes to a citation or finds words. Words are found as they are typed, and Enter goes there.
import { $, counted, element, isTyping, say, shortened } from "./dom.js";
import { countBelow } from "./offsets.js";
import { placeInSight, reveal, tint } from "./paper.js";
import { call } from "./server.js";
import { state } from "./state.js";
import { leavePlace } from "./trail.js";
import { goTo } from "./travel.js";

const TINTED = 300; // matches on each side of the place in sight
const MOST_CANDIDATES = 50;
// Only these are worth asking the server about, as "art 17", "Annex IV" and "(b)" are.
const MAY_BE_CITATION = /\d|(^|[\s(])(\p{L}{1,2}|[ivxlc]+)\)?\.?$/iu;
const LOOKALIKES = ["'‘’", '"“”„', "-‐‑–"];

let search = { doc: null, query: "" };

// Any white space fits any other, and a plain quotation mark or hyphen fits the printed ones.
function patternOf(query) {
  const spelled = (words) => {
    const parts = Array.from(words.replace(/\s+/g, " "), (letter) => {
      const alike = LOOKALIKES.find((letters) => letters.includes(letter));
      return letter === " " ? "\\s+" : alike ? `[${alike}]` : `\\u{${letter.codePointAt(0).toString(16)}}`;
    });
    return parts.join("");
  };
  return new RegExp(["NFC", "NFD"].map((form) => spelled(query.normalize(form))).join("|"), "giu");
}

// `at` is the number of the match that was gone to. `note` is said in place of the count.
function newSearch(doc, query) {
  const found = query && doc.stage === "ready" ? doc.text.matchAll(patternOf(query)) : [];
  const matches = Array.from(found, ({ 0: words, index }) => ({ start: index, end: index + words.length }));
  const starts = matches.map(({ start }) => start);
  return { doc, stage: doc.stage, query, matches, starts, at: null, note: null, isLookedUp: false };
}

async function unitsCited({ doc, query }) {
  const written = doc.units.filter(({ citation }) => citation?.toLowerCase() === query.toLowerCase());
  if (written.length === 1 || !doc.units.length || !MAY_BE_CITATION.test(query)) return written;
  const { units } = await call("v1/find", { body: { ...doc.request, citation: query } });
  return units.map((index) => doc.units[index]);
}

function step(direction) {
  const { matches, starts, at } = search;
  if (!matches.length) return drawSearch();
  if (at === null) leavePlace();
  const from = at ?? countBelow(starts, placeInSight().offset) - (direction > 0 ? 1 : 0);
  Object.assign(search, { at: (from + direction + matches.length) % matches.length, note: null });
  $("candidates").replaceChildren();
  reveal(matches[search.at], { onlyIfHidden: true });
  drawSearch();
}

function candidate(unit) {
  const onclick = () => {
    $("candidates").replaceChildren();
    goTo(unit);
  };
  const words = element("span", { className: "faint" }, shortened(search.doc.textOf(unit), 80));
  return element("button", { type: "button", onclick }, element("cite", {}, unit.citation ?? unit.number), " ", words);
}

async function lookUp() {
  const asked = Object.assign(search, { isLookedUp: true, note: "Looking…" });
  drawSearch();
  try {
    await state.job.outlined?.catch(() => {}); // the job tells of its own failure
    const units = await unitsCited(asked);
    if (asked !== search) return;
    search.note = units.length > 1 ? counted(units.length, "place") : null;
    if (units.length === 1) goTo(units[0], { keepsFocus: true });
    else if (units.length) $("candidates").replaceChildren(...units.slice(0, MOST_CANDIDATES).map(candidate));
    else step(1);
    if (units.length === 1) search.note = search.matches.length ? counted(search.matches.length, "mention") : "";
  } catch (error) {
    Object.assign(asked, { isLookedUp: false, note: error.message });
  }
  drawSearch();
}

function countOf({ query, matches, at, isLookedUp }) {
  const total = matches.length.toLocaleString("en");
  if (at !== null) return `${at + 1} of ${total}`;
  if (matches.length) return `${total} found`;
  if (!query) return "";
  return MAY_BE_CITATION.test(query) && !isLookedUp ? "Enter to go" : "Not found";
}

function tintMatches() {
  const { matches, starts, at } = search;
  const near = matches.length && countBelow(starts, placeInSight().offset);
  tint("match", matches.slice(Math.max(near - TINTED, 0), near + TINTED));
  tint("current-match", at === null ? [] : [matches[at]]);
}

export function drawSearch() {
  const { doc } = state;
  const query = $("query").value.trim().toWellFormed();
  if (doc !== search.doc || doc.stage !== search.stage || query !== search.query) {
    search = newSearch(doc, query);
    $("candidates").replaceChildren();
  }
  say($("found"), search.note ?? countOf(search));
  $("found-before").hidden = $("found-after").hidden = !search.matches.length;
  tintMatches();
}

$("query").oninput = drawSearch;
$("query").onkeydown = (event) => {
  if (event.key !== "Enter" || !event.shiftKey) return;
  event.preventDefault();
  step(-1);
};
$("search").onsubmit = (event) => {
  event.preventDefault();
  if (search.isLookedUp && search.matches.length) step(1);
  else if (search.query) lookUp();
};
$("found-before").onclick = () => step(-1);
$("found-after").onclick = () => step(1);
document.addEventListener("scrollend", () => {
  if (state.isInReader && search.matches?.length > TINTED) tintMatches();
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || isTyping() || !$("query").checkVisibility()) return;
  event.preventDefault();
  $("query").focus({ preventScroll: true });
  $("query").select();
});
