// Changes to a list of findings, each of which has a label and its spans. Every function gives a new list.
import { overlap } from "./offsets.js";

// Spans of one label never overlap, so the new one takes in those that it meets. Gives the list and that span.
export function withMark(doc, findings, { label, start, end }) {
  const finding = findings.find((each) => each.label === label) ?? { label, spans: [] };
  const met = finding.spans.filter((span) => overlap(span, { start, end }));
  const joined = { start: Math.min(start, met[0]?.start ?? start), end: Math.max(end, met.at(-1)?.end ?? end) };
  const mark = { ...joined, citation: doc.citationOf(joined), pages: doc.pagesOf(joined) };
  const spans = [...finding.spans.filter((span) => !met.includes(span)), mark].sort((a, b) => a.start - b.start);
  const changed = { ...finding, spans };
  const all = findings.includes(finding) ? findings : [...findings, finding];
  return [all.map((each) => (each === finding ? changed : each)), { ...mark, label }];
}

// The label stays, even if this was its last mark.
export function withoutMark(findings, { label, start }) {
  return findings.map((finding) => {
    if (finding.label !== label) return finding;
    return { ...finding, spans: finding.spans.filter((span) => span.start !== start) };
  });
}

export function withoutLabel(findings, label) {
  return findings.filter((finding) => finding.label !== label);
}

export function withoutLabelIfBare(findings, label) {
  return findings.filter((finding) => finding.label !== label || finding.spans.length);
}

// Those that a person has reviewed are theirs, and have no score.
export function unscored(findings) {
  return findings.map(({ label, spans }) => ({ label, spans: spans.map(({ score, ...span }) => span) }));
}
