// The review grid: a row for each contract, and a column for each kind of clause that has a value or was found.
import { howOftenMissed, shownNote, shownValue } from "./contract.js";
import { placeOf } from "./doc.js";
import { element, fill, shortened } from "./dom.js";

const NAME = { label: "Contract" }; // the first column
const MOST_IN_CELL = 3; // clauses. The contract itself shows them all
const { compare } = new Intl.Collator("en", { numeric: true });

// The kinds that a person has made up come last.
function kindsIn(contracts) {
  const kinds = contracts.find(({ review }) => review)?.review.kinds ?? [];
  const own = new Set(contracts.flatMap(({ findings }) => findings.map(({ label }) => label)));
  for (const { label } of kinds) own.delete(label);
  return [...kinds, ...Array.from(own, (label) => ({ label }))];
}

// One for each value or, where there is none, for each place.
function distinct(clauses) {
  const valued = clauses.filter(({ value }) => value);
  const groups = Map.groupBy(valued.length ? valued : clauses, (clause) => clause.value ?? placeOf(clause));
  return Array.from(groups.values(), ([first]) => first);
}

export class ContractsGrid {
  shown = []; // the contracts, in the grid's order
  #contracts = [];
  #sorted = null; // the `label` of the column, and the `direction`
  #rows = new WeakMap();
  #actions;

  #head = element("tr");
  #body = element("tbody");
  #missing = element("div", { id: "found-nowhere" });

  // `actions` can `open` a contract, perhaps at a clause, and give the `remedies` for one that was not read in full.
  constructor(actions) {
    this.#actions = actions;
    const table = element("table", { id: "grid", className: "rows" }, element("thead", {}, this.#head), this.#body);
    const frame = element(
      "div",
      { className: "scrolls", tabIndex: 0, role: "region", ariaLabel: "Review grid" },
      table,
    );
    this.element = element("div", { className: "listing" }, frame, this.#missing);
  }

  draw(contracts = this.#contracts) {
    this.#contracts = contracts;
    const kinds = kindsIn(contracts);
    const isFound = ({ label }) => contracts.some((contract) => contract.clausesOf(label).length);
    const columns = kinds.filter((kind) => kind.value_type || isFound(kind));
    const labels = columns.map(({ label }) => label);
    const focused = document.activeElement;
    fill(this.#head, labels, () => [NAME, ...columns].map((kind) => this.#title(kind)));
    for (const title of this.#head.cells) {
      const isSorted = title.textContent === this.#sorted?.kind.label;
      title.ariaSort = isSorted ? (this.#sorted.direction > 0 ? "ascending" : "descending") : null;
    }
    this.shown = this.#sorted ? contracts.toSorted((one, other) => this.#compare(one, other)) : contracts;
    const rows = this.shown.map((contract) => this.#rowOf(contract, columns));
    fill(this.#body, rows, () => rows);
    if (this.#body.contains(focused)) focused.focus({ preventScroll: true });
    this.#drawMissing(kinds.filter((kind) => !isFound(kind)));
  }

  #title(kind) {
    const button = element("button", { title: "Sort by this column" }, kind.label);
    button.onclick = () => {
      this.#sorted = { kind, direction: this.#sorted?.kind.label === kind.label ? -this.#sorted.direction : 1 };
      this.draw();
    };
    return element("th", { scope: "col", className: kind.value_type ?? "" }, button);
  }

  // Values come first, then other finds, then the rest, whichever way the values run.
  #compare(one, other) {
    const { kind, direction } = this.#sorted;
    if (kind === NAME) return direction * compare(one.name, other.name);
    const rank = (contract) => (contract.orderIn(kind) ? 0 : contract.clausesOf(kind.label).length ? 1 : 2);
    return rank(one) - rank(other) || direction * compare(one.orderIn(kind) ?? "", other.orderIn(kind) ?? "");
  }

  #rowOf(contract, columns) {
    if (!this.#rows.has(contract)) this.#rows.set(contract, element("tr"));
    const row = this.#rows.get(contract);
    const sources = [contract.review, contract.failure, contract.findings.length && contract.findings];
    fill(row, [...sources, ...columns.map(({ label }) => label)], () => {
      if (contract.isChecked || contract.findings.length) {
        const absences = new Map(contract.absences.map((kind) => [kind.label, kind]));
        return [this.#name(contract), ...columns.map((kind) => this.#cell(contract, kind, absences.get(kind.label)))];
      }
      const cause = contract.failure ?? contract.review?.warnings.at(-1);
      const words = element(
        "p",
        { className: cause ? "failed" : "faint" },
        cause ? `Not checked: ${cause}` : "Waiting…",
      );
      return [
        this.#name(contract),
        element("td", { colSpan: Math.max(columns.length, 1), className: "unchecked" }, words),
      ];
    });
    return row;
  }

  #name(contract) {
    const open = () => this.#actions.open(contract);
    const name = element(
      contract.review ? "button" : "b",
      { className: "opener", onclick: contract.review && open },
      contract.name,
    );
    const warnings = contract.isChecked ? contract.review.warnings : [];
    const notes = warnings.map((warning) => element("small", { title: warning }, `Warning: ${shortened(warning, 90)}`));
    const edited = contract.histories.clauses.now && element("small", {}, "Edited by you");
    return element("th", { scope: "row" }, name, ...notes, edited, ...this.#actions.remedies(contract));
  }

  #cell(contract, kind, absence) {
    const link = (clause, ...words) => {
      const button = element(
        "button",
        { className: "clause", title: shortened(contract.textOf(clause), 300) },
        ...words,
      );
      button.onclick = () => this.#actions.open(contract, { start: clause.start, end: clause.end, label: kind.label });
      return button;
    };
    const clauses = distinct(contract.clausesOf(kind.label));
    const links = clauses.slice(0, MOST_IN_CELL).map((clause) => {
      const value = clause.value && element("b", {}, shortened(shownValue(clause, kind), 50));
      const place = placeOf(clause) || (!value && shortened(contract.textOf(clause), 40));
      const remark = shownNote(clause);
      if (value && clauses.length > 1) return link(clause, value); // to keep the row low
      return link(clause, value, place && element("cite", {}, place), remark && element("small", {}, remark));
    });
    const more = clauses.length > MOST_IN_CELL && element("small", {}, `and ${clauses.length - MOST_IN_CELL} more`);
    const isUnclear = kind.value_type && !clauses[0]?.value;
    if (links.length) return element("td", {}, ...links, more, isUnclear && element("small", {}, "no clear value"));
    const doubt = absence?.is_often_missed && element("small", { title: howOftenMissed(absence) }, "often missed");
    const likeliest = absence?.likeliest && link(absence.likeliest, "likeliest passage");
    return element("td", { className: "absent" }, absence ? "not found" : "not checked", doubt, likeliest);
  }

  #drawMissing(kinds) {
    const checked = this.#contracts.filter((contract) => contract.isChecked);
    fill(this.#missing, [checked.length, ...kinds.map(({ label }) => label)], () => {
      if (!checked.length || !kinds.length) return [];
      const isOftenMissed = ({ label }) =>
        checked[0].review.notFound.some((x) => x.label === label && x.is_often_missed);
      const heading = element("h3", {}, checked.length > 1 ? "Not found in any of these contracts" : "Not found");
      const listed = (some) => some.map(({ label }) => label).join(" · ");
      const [doubtful, others] = [kinds.filter(isOftenMissed), kinds.filter((kind) => !isOftenMissed(kind))];
      return [
        heading,
        others.length > 0 && element("p", {}, listed(others)),
        doubtful.length > 0 &&
          element("p", {}, element("b", {}, "Often missed, so look for yourself: "), listed(doubtful)),
      ];
    });
  }
}
