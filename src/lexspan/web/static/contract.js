// A contract under review, and what its row of the grid holds.
import { Doc } from "./doc.js";

const DAYS = { day: 1, week: 7, month: 30.44, year: 365.25 }; // only to sort periods by
const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });

// How a date was worked out, with its dates written as the value is.
export function shownNote(clause) {
  return clause.value_note?.replace(/\d{4}-\d\d-\d\d/g, (date) => DATE.format(new Date(date)));
}

export class Contract extends Doc {
  review = null; // the `suggested` findings, the kinds `notFound`, all `kinds`, and `warnings`
  failure = null; // why it could not be read or checked

  get isPending() {
    return !this.review && !this.failure;
  }

  // With a person's corrections.
  get findings() {
    return this.histories.clauses.now ?? this.review?.suggested ?? [];
  }

  // A text that is no English contract is not checked, and so nothing is missing from it.
  get isChecked() {
    return Boolean(this.review?.suggested.length || this.review?.notFound.length);
  }

  // Those with a value come first. A clause whose edges a person has moved has none.
  clausesOf(label) {
    const spansIn = (findings) => findings.find((finding) => finding.label === label)?.spans ?? [];
    const suggested = spansIn(this.review?.suggested ?? []);
    const clauses = spansIn(this.findings).map(({ start, end, citation, pages }) => {
      return suggested.find((span) => span.start === start && span.end === end) ?? { start, end, citation, pages };
    });
    return clauses.toSorted((one, other) => !one.value - !other.value);
  }

  // Each kind with no clause, as the server describes it if it too found none.
  get absences() {
    if (!this.isChecked) return [];
    const absent = this.review.kinds.filter(({ label }) => !this.clausesOf(label).length);
    return absent.map(({ label }) => this.review.notFound.find((kind) => kind.label === label) ?? { label });
  }

  // What a column sorts by, or undefined if it has no value there.
  orderIn({ label, value_type }) {
    const value = this.clausesOf(label)[0]?.value ?? undefined;
    if (!value || value_type !== "period") return value;
    return String(Math.round(parseFloat(value) * (DAYS[value.match(/day|week|month|year/)] ?? 1)));
  }

  // As /v1/clauses/grid takes it. One that was not read keeps its row, with the cause.
  get row() {
    if (!this.review) return { name: this.name, text: "", warnings: [this.failure ?? "it has not been read yet"] };
    const edges = ({ start, end }) => this.offsets.inPoints({ start, end });
    const corrected = this.histories.clauses.now?.map(({ label, spans }) => ({ label, spans: spans.map(edges) }));
    return { ...this.request, name: this.name, corrected };
  }
}

export function shownValue({ value }, { value_type }) {
  return value_type === "date" ? DATE.format(new Date(value)) : value;
}

export function howOftenMissed({ recall }) {
  return `Missed in ${Math.round(100 * (1 - recall))}% of the contracts that have it`;
}
