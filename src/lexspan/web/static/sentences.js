// The view of sentences. Corrections are the starts that were added and removed, so they outlast a new abbreviation.
import { placeOf } from "./doc.js";
import { $, counted } from "./dom.js";
import { change, correct, history, state } from "./state.js";

const OPENING = /(?<=\s)[\p{Ps}\p{Pi}"'¿¡]+$/u;
const SHORT_FORM = /(?<![\p{L}.])\p{L}[\p{L}\p{M}.\-]{0,20}\.$/u;
const UNCHANGED = { added: [], removed: [] };
const lastShown = new WeakMap(); // each text's sentences as the model cut them, for the download of all texts

export function abbreviations() {
  return $("abbreviations")
    .value.toWellFormed()
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

function corrected(doc, found) {
  const { added, removed } = doc.histories.split.now ?? UNCHANGED;
  if (!added.length && !removed.length) return found;
  const starts = new Set([...found.map(({ start }) => start), ...added]);
  for (const start of removed) starts.delete(start);
  const rising = [...starts].sort((one, other) => one - other);
  return rising.map((start, at) => {
    const span = { start, end: start + doc.text.slice(start, rising[at + 1]).trimEnd().length };
    return { ...span, pages: doc.pagesOf(span) };
  });
}

const shown = () => corrected(state.doc, state.job.answer);

// Where a cut before the selection would fall, the sentence that it is in, and the one before.
function surroundings() {
  const { doc, selection } = state;
  const opening = doc.text.slice(Math.max(selection.start - 5, 0), selection.start).match(OPENING)?.[0] ?? "";
  const all = shown();
  const at = all.findLastIndex(({ start }) => start <= selection.start);
  const sentence = all[Math.max(at, 0)];
  const cut = Math.max(selection.start - opening.length, sentence.start);
  return { cut, sentence, before: all[at - 1] };
}

function setCut(offset, isCut) {
  const { added, removed } = history().now ?? UNCHANGED;
  const others = (offsets) => offsets.filter((each) => each !== offset);
  const corrections = { added: others(added), removed: others(removed) };
  corrections[isCut ? "added" : "removed"].push(offset);
  getSelection().removeAllRanges();
  correct(corrections, state.selection);
  $("paper").focus({ preventScroll: true });
}

// The word whose stop made the nearest cut: the selected one, or the last of the sentence before.
function likelyAbbreviation() {
  const { doc, selection } = state;
  const { cut, sentence, before } = surroundings();
  const ending = (span) => doc.text.slice(Math.max(span.start, span.end - 30), span.end).match(SHORT_FORM)?.[0];
  if (sentence.end - selection.end <= 1) return ending(sentence);
  return before && cut === sentence.start ? ending(before) : undefined;
}

export const sentences = {
  name: "split",
  title: "Sentences",
  doing: "Splitting",

  settings: () => ({ convention: $("convention").value, abbreviations: abbreviations() }),
  summary: () => counted(shown().length, "sentence"),
  asItStands: () => history().now ?? UNCHANGED,

  async answer(job, settings) {
    const found = (await job.ask("split", settings)).spans.map(job.doc.offsets.inUnits);
    lastShown.set(job.doc, found);
    return found;
  },

  spans() {
    const added = new Set(history().now?.added);
    return shown().map(({ start, end, pages }, at) => {
      const className = `sentence${at % 2 ? " even" : ""}${added.has(start) ? " added" : ""}`;
      return { start, end, className, before: at + 1, title: placeOf({ pages }) };
    });
  },

  enter() {
    const { cut, sentence } = surroundings();
    if (cut === sentence.start) this.erase();
    else setCut(cut, true);
  },

  erase() {
    const { sentence, before } = surroundings();
    if (before) setCut(sentence.start, false);
  },

  drawBar() {
    const { cut, sentence, before } = surroundings();
    const abbreviation = likelyAbbreviation();
    $("cut").hidden = cut === sentence.start;
    $("join").disabled = !before;
    $("abbreviate").hidden = !abbreviation || abbreviations().includes(abbreviation);
    $("abbreviate").textContent = `List “${abbreviation}” as an abbreviation`;
  },

  data() {
    const { doc } = state;
    return { spans: shown().map((span) => doc.offsets.inPoints({ ...span, text: doc.textOf(span) })) };
  },

  training(doc) {
    const spans = corrected(doc, lastShown.get(doc));
    return { spans: spans.map(({ start, end }) => doc.offsets.inPoints({ start, end })) };
  },
};

$("cut").onclick = () => sentences.enter();
$("join").onclick = () => sentences.erase();
$("abbreviate").onclick = () => {
  $("abbreviations").value = [...abbreviations(), likelyAbbreviation()].join("\n");
  change();
  $("paper").focus({ preventScroll: true });
};
