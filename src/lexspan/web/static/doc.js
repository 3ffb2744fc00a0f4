// An open text. Once it is ready its words never change, so nothing that was found in it can go out of date.
import { shortened } from "./dom.js";
import { History } from "./history.js";
import { countBelow, holds, Offsets, Words } from "./offsets.js";

let made = 0;

export class Doc {
  serial = ++made;
  stage = "typing"; // or, for a file, "waiting" and perhaps "unread"; and then "ready"
  name = "";
  text = "";
  extracted = {}; // the blocks and page starts, as /v1/extract gave them
  warnings = [];
  units = [];
  answers = new Map(); // the server's latest, by what was asked
  histories = { split: new History(), highlight: new History(), clauses: new History() };
  #offsets;
  #words;
  #opening;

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

  get isReviewed() {
    return Object.values(this.histories).some((history) => history.now);
  }

  get isUnsaved() {
    return Object.values(this.histories).some((history) => history.isUnsaved);
  }

  textOf({ start, end }) {
    return this.text.slice(start, end);
  }

  // The server says where its own spans lie. These two are for those that a person makes.
  citationOf(span) {
    return this.units.findLast((unit) => holds(unit, span))?.citation ?? null;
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

// Such as "Article 6(1)(a), page 12".
export function placeOf({ citation, pages = [] }) {
  const onPages = pages.length && `${pages.length > 1 ? "pages" : "page"} ${pages.join(", ")}`;
  return [citation, onPages].filter(Boolean).join(", ");
}
