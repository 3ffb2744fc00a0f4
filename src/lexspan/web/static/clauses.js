// The view of a contract's clauses.
import { findingsIn, marking } from "./marking.js";

const seen = new Set(); // the kinds of clause that were found in any text

export const clauses = {
  ...marking,
  name: "clauses",
  title: "Clauses",
  doing: "Looking for clauses",
  noun: "clause type",
  nothing: "No clause is marked",
  caveat: "A clause that is not listed may still be in the contract. This gives no legal advice.",

  settings: () => ({}),

  async answer(job) {
    const suggested = findingsIn(job.doc, await job.ask("clauses"));
    for (const { label } of suggested) seen.add(label);
    return { suggested, labels: [...seen].sort() };
  },
};
