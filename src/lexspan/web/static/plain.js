// The view of the text as it is, beside its defined terms and the references that lead nowhere.
import { counted, element, shortened } from "./dom.js";
import { state } from "./state.js";
import { goTo } from "./travel.js";

// Each entry has `words`, and the `span` that it leads to.
function list(heading, entries) {
  const items = entries.map(({ words, span }) => {
    const place = element("span", { className: "faint" }, state.doc.citationOf(span));
    return element("li", {}, element("button", { onclick: () => goTo(span) }, shortened(words, 60), " ", place));
  });
  const summary = element("summary", {}, heading);
  return items.length && element("details", { className: "index", open: true }, summary, element("ul", {}, ...items));
}

export const plain = {
  name: "outline",
  title: "Text",
  doing: "Finding the outline",

  settings: () => ({}),
  answer: (job) => job.ask("outline"),
  spans: () => [],

  summary() {
    const { extracted, references, definitions } = state.doc;
    const counts = {
      page: new Set(extracted.page_starts?.map(({ page }) => page)).size,
      "cross-reference": references.filter(({ target }) => target !== null).length,
      "defined term": definitions.length,
    };
    const phrases = Object.entries(counts).flatMap(([noun, count]) => (count ? counted(count, noun) : []));
    return phrases.join(", ") || counted(state.doc.offsets.point(state.doc.text.length), "character");
  },

  findings() {
    const { doc } = state;
    const broken = doc.references
      .filter(({ is_broken }) => is_broken)
      .map((span) => ({ words: doc.textOf(span), span }));
    const terms = doc.definitions.map((span) => ({ words: doc.textOf(span.term), span }));
    terms.sort((one, other) => one.words.localeCompare(other.words));
    return [list("References that lead nowhere", broken), list("Defined terms", terms)];
  },

  data() {
    const { units, references, definitions } = state.job.answer;
    return { units, references, definitions };
  },
};
