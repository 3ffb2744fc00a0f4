// Beside an open contract: its values with the passages behind them, and the kinds of clause that were not found.
import { howOftenMissed, shownNote, shownValue } from "./contract.js";
import { placeOf } from "./doc.js";
import { element } from "./dom.js";
import { goTo } from "./travel.js";

function link(span, words) {
  return element("button", { className: "clause", onclick: () => goTo(span) }, words);
}

function valueOf(contract, clause, kind) {
  const sources = clause.value_sources.map(contract.offsets.inUnits);
  return element(
    "dd",
    {},
    link(clause, element("b", {}, shownValue(clause, kind))),
    clause.value_note && element("small", {}, shownNote(clause)),
    ...sources.map((source) => link(source, `see also ${placeOf(source) || "this passage"}`)),
  );
}

function keyTerms(contract) {
  const entries = contract.review.kinds.flatMap((kind) => {
    const valued = contract.clausesOf(kind.label).filter(({ value }) => value);
    return valued.length ? [element("dt", {}, kind.label), ...valued.map((x) => valueOf(contract, x, kind))] : [];
  });
  return (
    entries.length > 0 &&
    element("details", { open: true }, element("summary", {}, "Key terms"), element("dl", {}, ...entries))
  );
}

function notFound({ absences }) {
  const items = absences.map((kind) => {
    const doubt = kind.is_often_missed && element("small", {}, howOftenMissed(kind));
    return element("li", {}, kind.label, doubt, kind.likeliest && link(kind.likeliest, "likeliest passage"));
  });
  const summary = element("summary", {}, `Not found (${items.length})`);
  return items.length > 0 && element("details", { id: "not-found" }, summary, element("ul", {}, ...items));
}

const drawn = new WeakMap(); // so that what the user has unfolded stays so

export function contractPanel(contract) {
  if (!contract.isChecked) return [];
  if (drawn.get(contract)?.findings !== contract.findings) {
    const panel = element("div", { className: "task-panel" }, keyTerms(contract), notFound(contract));
    drawn.set(contract, { findings: contract.findings, panel });
  }
  return [drawn.get(contract).panel];
}
