// The view of a contract's clauses.
import { findingsIn, marking } from "./marking.js";

export const clauses = {
  ...marking,
  name: "clauses",
  title: "Clauses",
  doing: "Looking for clauses",
  noun: "clause type",
  nothing: "No clause is marked",
  caveat: "A clause that is not listed may still be in the contract. This gives no legal advice.",
  needsConfirming: true, // nobody has read a whole contract by changing one mark

  settings: () => ({}),

  async answer(job) {
    const answer = await job.ask("clauses");
    return { suggested: findingsIn(job.doc, answer), labels: answer.kinds.map(({ label }) => label).sort() };
  },
};
