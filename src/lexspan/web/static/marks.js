// Changes to a list of findings, each of which has a label and its spans. Every function gives a new list.
import { overlap } from "./offsets.js";

// Spans of one label never overlap, so the new one takes in those that it meets. Gives the list and that span.
export function withMark(doc, findings, { label, start, end }) {
  const finding = findings.find((each) => each.label === label) ?? { label, spans: [] };
  const met = finding.spans.filter((span) => overlap(span, { start, end }));
  const joined = { start: Math.min(start, met[0]?.start ?? start), end: Math.max(end, met.at(-1)?.end ?? end) };
  const mark = { ...joined, citation: doc.citationOf(joined), pages: doc.pagesOf(joined) };
  const spans = [...finding.spans.filter((span) => !met.includes(span)), mark].sort((a, b) => a.start - b.start);
  const changed = { label, spans }; // a label that a person has marked is theirs, and has no score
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

// What was added and removed between two lists. A mark that was moved is both.
export function changesBetween(before, after) {
  const parts = (findings) => {
    const each = findings.flatMap(({ label, spans }) => {
      return spans.length ? spans.map(({ start, end }) => ({ of: "mark", label, start, end })) : { of: "label", label };
    });
    return new Map(each.map((part) => [JSON.stringify(part), part]));
  };
  const [old, kept] = [parts(before), parts(after)];
  const onlyIn = (one, other, change) => [...one].flatMap(([key, part]) => (other.has(key) ? [] : { change, ...part }));
  return [...onlyIn(kept, old, "added"), ...onlyIn(old, kept, "removed")];
}

// Those that a person has reviewed are theirs, and have no score.
export function unscored(findings) {
  return findings.map(({ label, spans }) => ({ label, spans: spans.map(({ score, ...span }) => span) }));
}
