// An open text. Once it is ready its words never change, so nothing that was found in it can go out of date.
import { shortened } from "./dom.js";
import { History } from "./history.js";
import { countBelow, holds, Offsets, Words } from "./offsets.js";

const MOST_WARNINGS = 100; // that a request may hold
let made = 0;

export class Doc {
  serial = ++made;
  stage = "typing"; // or, for a file, "waiting" and perhaps "unread"; and then "ready"
  name = "";
  text = "";
  extracted = {}; // the blocks and page starts, as /v1/extract gave them
  warnings = [];
  units = []; // these three come with the outline
  references = [];
  definitions = [];
  answers = new Map(); // the server's latest, by what was asked
  histories = { split: new History(), highlight: new History(), clauses: new History() };
  #offsets;
  #words;
  #opening;
  #unitStarts = [];

  constructor(fields) {
    Object.assign(this, fields);
  }

  get offsets() {
    return (this.#offsets ??= new Offsets(this.text));
  }

  get words() {
    return (this.#words ??= new Words(this.text));
  }

  get opening() {
    return (this.#opening ??= shortened(this.text, 50));
  }

  get isBlank() {
    return this.stage === "typing" && !this.text.trim();
  }

  get isWaiting() {
    return this.stage === "waiting" || Boolean(this.wantsOcr);
  }

  // What every route is told of it.
  get request() {
    const warnings = this.warnings.slice(0, MOST_WARNINGS);
    return { text: this.text, ...this.extracted, warnings };
  }

  get isCorrected() {
    return Object.values(this.histories).some((history) => history.now);
  }

  get isUnsaved() {
    return Object.values(this.histories).some((history) => history.isUnsaved);
  }

  textOf({ start, end }) {
    return this.text.slice(start, end);
  }

  // Takes the answer of /v1/outline.
  setOutline({ units, references, definitions }) {
    const { inUnits } = this.offsets;
    this.isOutlined = true;
    this.units = units.map((unit, index) => ({ ...inUnits(unit), index }));
    this.#unitStarts = this.units.map(({ start }) => start);
    this.references = references.map(inUnits);
    this.definitions = definitions.map((x) => ({ ...inUnits(x), term: inUnits(x.term), uses: x.uses.map(inUnits) }));
  }

  // The unit and those above it, from the top.
  pathOf(unit) {
    return unit ? [...this.pathOf(this.units[unit.parent]), unit] : [];
  }

  // The units that hold an offset, from the top.
  pathTo(offset) {
    return this.pathOf(this.units[countBelow(this.#unitStarts, offset + 1) - 1]).filter(({ end }) => offset < end);
  }

  // The smallest one that holds a span and can be cited.
  unitAround(span) {
    return this.pathTo(span.start).findLast((unit) => unit.citation && holds(unit, span)) ?? null;
  }

  // The server says where its own spans lie. These two are for those that a person makes.
  citationOf(span) {
    return this.unitAround(span)?.citation ?? null;
  }

  pagesOf(span) {
    const pageStarts = this.extracted.page_starts ?? [];
    if (!pageStarts.length) return undefined;
    const starts = pageStarts.map(({ start }) => start);
    const { start, end } = this.offsets.inPoints(span);
    const crossed = pageStarts.slice(countBelow(starts, start + 1) - 1, countBelow(starts, end));
    return [...new Set(crossed.map(({ page }) => page))].sort((one, other) => one - other);
  }
}

function freeName(name, taken) {
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name} (${number})`;
  return free;
}

// A name is a text's id in every download, so a second "lease.pdf" becomes "lease.pdf (2)".
export function uniqueName(name, docs) {
  return freeName(name, new Set(docs.map((doc) => doc.name)));
}

// The same for many new texts at once.
export function nameApart(docs, others) {
  const taken = new Set(others.map(({ name }) => name));
  for (const doc of docs) taken.add((doc.name = freeName(doc.name, taken)));
}

// Such as "Article 6(1)(a), page 12".
export function placeOf({ citation, pages = [] }) {
  const isRun = pages.length > 1 && pages.at(-1) - pages[0] === pages.length - 1;
  const numbers = isRun ? `${pages[0]}–${pages.at(-1)}` : pages.join(", ");
  const onPages = pages.length && `${pages.length > 1 ? "pages" : "page"} ${numbers}`;
  return [citation, onPages].filter(Boolean).join(", ");
}
