// A request at the intake desk: what the model made of it, and what a person changed.
import { Doc } from "./doc.js";
import { changesTo, CODES, FLAGS, reasonsAfter, SAFETY } from "./reasons.js";

const NOT_CHECKED = [{ code: "not_checked", message: "not checked", spans: [] }];

export class Request extends Doc {
  sorted = null; // the `suggested` findings, the `reasons` and the `urgent` labels, once the server has answered
  failure = null; // why it could not be read or sorted
  flags = undefined; // those that a person has set or cleared, by their codes
  #savedFlags;

  get isPending() {
    return !this.sorted && !this.failure;
  }

  get areas() {
    return this.histories.highlight.now ?? this.sorted?.suggested ?? [];
  }

  get reasons() {
    if (!this.sorted) return NOT_CHECKED;
    return this.histories.highlight.now || this.flags
      ? reasonsAfter(this.sorted, this.areas, this.flags)
      : this.sorted.reasons;
  }

  // Lower comes first: by the gravest reason, then those with none, then those that are still waiting.
  get rank() {
    if (this.isPending) return CODES.length + 1;
    return Math.min(CODES.length, ...this.reasons.map(({ code }) => CODES.indexOf(code)));
  }

  // Of its danger. With no score, as when a person has set the flag, it is sure.
  get sureness() {
    return this.suggestionOf(SAFETY)?.score ?? 1;
  }

  // In words, for the table and the sheet.
  get corrections() {
    const { now, isConfirmed } = this.histories.highlight;
    if (!this.sorted || !(now || this.flags)) return [];
    const areas = changesTo(this.sorted.suggested, this.areas);
    const flags = changesTo(...[this.sorted.reasons, this.reasons].map(asFindings));
    const changes = [
      ...areas.added.map((label) => `added ${label}`),
      ...areas.removed.map((label) => `removed ${label}`),
      ...flags.added.map((name) => `set the flag ${name}`),
      ...flags.removed.map((name) => `cleared the flag ${name}`),
    ];
    if (this.areas.some((area) => this.#hasOtherMarks(area))) changes.push("changed the evidence");
    return isConfirmed ? [...changes, "confirmed"] : changes;
  }

  get isUnsaved() {
    return super.isUnsaved || this.flags !== this.#savedFlags;
  }

  // Gives the function to call once the corrections, as they stand now, have been downloaded.
  saving() {
    const [history, now, flags] = [this.histories.highlight, this.histories.highlight.now, this.flags];
    return () => {
      history.saved = now;
      this.#savedFlags = flags;
    };
  }

  suggestionOf(label) {
    return this.sorted?.suggested.find((finding) => finding.label === label);
  }

  // As /v1/sheet/sorted takes it.
  get row() {
    const quoted = (span) => ({ text: this.textOf(span), citation: span.citation });
    const results = this.areas.map(({ label, spans }) => {
      return { label, score: this.suggestionOf(label)?.score, spans: spans.map(quoted) };
    });
    const trouble = this.isPending ? "it was downloaded before it was sorted" : this.failure;
    const warnings = [trouble, ...(this.sorted?.warnings ?? this.warnings)].filter(Boolean);
    return { results, reasons: this.reasons, warnings, corrections: this.corrections };
  }

  #hasOtherMarks({ label, spans }) {
    const edges = (some) => some.map(({ start, end }) => `${start}-${end}`).join();
    const suggested = this.suggestionOf(label);
    return Boolean(suggested) && edges(suggested.spans) !== edges(spans);
  }
}

function asFindings(reasons) {
  return [...new Set(reasons.map(({ code }) => FLAGS[code].name))].map((label) => ({ label }));
}
