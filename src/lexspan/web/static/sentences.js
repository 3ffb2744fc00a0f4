// The view of sentences. Corrections are the starts that were added and removed, so they outlast a new abbreviation.
import { placeOf } from "./doc.js";
import { $, counted, shortened } from "./dom.js";
import { correct, history, state } from "./state.js";

const OPENING = /(?<=\s)[\p{Ps}\p{Pi}"'¿¡]+$/u;
const SHORT_FORM = /(?<![\p{L}.])\p{L}[\p{L}\p{M}.\-]{0,20}\.$/u;
const UNCHANGED = { added: [], removed: [] };
const [MOST_ABBREVIATIONS, LONGEST_ABBREVIATION] = [1000, 50]; // that the server takes

export function abbreviations() {
  return $("abbreviations")
    .value.toWellFormed()
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

export function problemWithAbbreviations() {
  const long = abbreviations().find((line) => Array.from(line).length > LONGEST_ABBREVIATION);
  if (long) return `“${shortened(long, 30)}” is too long for an abbreviation. Put one on each line.`;
  if (abbreviations().length > MOST_ABBREVIATIONS)
    return `List at most ${counted(MOST_ABBREVIATIONS, "abbreviation")}.`;
}

// The model's sentences.
export async function split(job, doc, convention = $("convention").value) {
  return (await job.ask("split", { convention, abbreviations: abbreviations() }, doc)).spans.map(doc.offsets.inUnits);
}

export function corrected(doc, found) {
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

  settings: () => ({
    problem: problemWithAbbreviations(),
    convention: $("convention").value,
    abbreviations: abbreviations(),
  }),
  answer: (job) => split(job, job.doc),
  summary: () => counted(shown().length, "sentence"),
  asItStands: () => ({ ...(history().now ?? UNCHANGED) }),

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

  changes(doc) {
    return Object.entries(doc.histories.split.now).flatMap(([change, starts]) => {
      return starts.map((start) => ({ change, of: "cut", start: doc.offsets.point(start) }));
    });
  },

  // Each text is cut anew, as the abbreviations may have changed since it was shown.
  async training(doc) {
    const spans = corrected(doc, await split(state.job, doc));
    return { spans: spans.map(({ start, end }) => doc.offsets.inPoints({ start, end })) };
  },
};

$("cut").onclick = () => sentences.enter();
$("join").onclick = () => sentences.erase();
$("abbreviate").onclick = () => {
  $("abbreviations").value = [...abbreviations(), likelyAbbreviation()].join("\n");
  correct(sentences.asItStands()); // its cut is a correction of this text
  $("paper").focus({ preventScroll: true });
};
