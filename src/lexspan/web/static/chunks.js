// The view of chunks, each under its citation and context.
import { placeOf } from "./doc.js";
import { $, counted, element } from "./dom.js";
import { abbreviations, corrected, problemWithAbbreviations, split } from "./sentences.js";
import { state } from "./state.js";

const KINDS = { contents: "Table of contents", footnotes: "Footnotes" };

function problemWith(input) {
  if (input.validity.valid && Number.isInteger(input.valueAsNumber)) return undefined;
  const [least, most] = [input.min, input.max].map((limit) => Number(limit).toLocaleString("en"));
  return `“${input.labels[0].textContent.trim()}” must be a whole number from ${least} to ${most}.`;
}

function caption(chunk, number) {
  const { start, end } = state.doc.offsets.inPoints(chunk);
  const place = placeOf({ citation: KINDS[chunk.kind] ?? chunk.citation ?? chunk.path.at(-1), pages: chunk.pages });
  const size = element("span", { className: "faint" }, `Chunk ${number}, ${counted(end - start, "character")}`);
  const about = element("p", { className: "about" }, element("cite", {}, place), size);
  return [about, chunk.context && element("p", { className: "context" }, chunk.context)];
}

export const chunks = {
  name: "chunk",
  title: "Chunks",
  doing: "Making chunks",

  settings() {
    const [size, overlap] = [$("max-size"), $("overlap")];
    const problem = problemWith(size) ?? problemWith(overlap) ?? problemWithAbbreviations();
    return {
      problem,
      max_size: size.valueAsNumber,
      overlap: overlap.valueAsNumber,
      abbreviations: abbreviations(),
      cuts: state.doc.histories.split.now,
    };
  },

  async answer(job, { cuts, ...settings }) {
    const { doc } = job;
    const sentences = cuts ? corrected(doc, await split(job, doc, "reading")) : [];
    const sentence_starts = sentences.map(({ start }) => doc.offsets.point(start));
    return (await job.ask("chunk", { ...settings, sentence_starts })).spans.map(doc.offsets.inUnits);
  },

  summary: () => counted(state.job.answer.length, "chunk"),
  data: () => ({ spans: state.job.answer.map(state.doc.offsets.inPoints) }),

  passages() {
    return state.job.answer.map((chunk, at) => ({ ...chunk, kind: "chunk", caption: caption(chunk, at + 1) }));
  },

  // The overlaps.
  spans() {
    const all = state.job.answer;
    const title = "Repeats the end of the chunk before";
    const repeats = all.map(({ start }, at) => ({
      start,
      end: all[at - 1]?.end ?? 0,
      passage: at,
      className: "again",
      title,
    }));
    return repeats.filter(({ start, end }) => start < end);
  },
};
