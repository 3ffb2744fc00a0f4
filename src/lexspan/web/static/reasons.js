// Why a request needs a person: how each reason is shown, and which of them hold after a person's corrections.
import { element } from "./dom.js";

export const SAFETY = "Personal safety";

// By the server's codes, the gravest first. `tone` is the class of a notice or a badge.
export const FLAGS = {
  danger: { name: "Danger", tone: "grave", advice: "Someone may come to harm. A person should read this now." },
  possible_danger: { name: "Possible danger", tone: "caution", advice: "There is a faint sign of danger." },
  deadline: { name: "Near deadline", tone: "caution", advice: "A hearing, an eviction or a time limit may be near." },
  not_checked: { name: "Not checked", tone: "caution", advice: "Nothing has looked for danger or deadlines here." },
  urgent_label: { name: "Urgent area", tone: "caution", advice: "It falls in an area that a person reads first." },
  unclear_area: { name: "Unclear area", tone: "plain", advice: "No area fits it well, so a person should sort it." },
};
export const CODES = Object.keys(FLAGS);

export const isSafety = (label) => label.toLowerCase() === SAFETY.toLowerCase();

function byHand(code) {
  return { code, message: `${FLAGS[code].name.toLowerCase()}, as a person judged`, spans: [] };
}

// Gives the labels that a person has added to the suggested findings, and those that they have removed.
export function changesTo(suggested, kept) {
  const [before, after] = [suggested, kept].map((findings) => findings.map(({ label }) => label));
  return { added: after.filter((x) => !before.includes(x)), removed: before.filter((x) => !after.includes(x)) };
}

// The answer's reasons follow the labels that are `kept`. Then `flags` overrule them, as in {deadline: false}.
export function reasonsAfter({ reasons, suggested, urgent = [] }, kept, flags = {}) {
  if (!reasons) return reasons;
  const { added, removed } = changesTo(suggested, kept);
  const wanted = {};
  if (added.length) wanted.unclear_area = false;
  if (removed.length && !kept.length) wanted.unclear_area = true;
  if (removed.some(isSafety)) wanted.danger = false;
  if (added.some(isSafety)) Object.assign(wanted, { danger: true, possible_danger: false });
  Object.assign(wanted, flags);

  const isUrgentChanged = [...added, ...removed].some((label) => urgent.includes(label));
  const urgentReasons = kept
    .filter(({ label }) => urgent.includes(label) && !isSafety(label))
    .map(({ label }) => ({ code: "urgent_label", message: `urgent: ${label}`, spans: [] }));
  return CODES.flatMap((code) => {
    if (wanted[code] === false) return [];
    const own = code === "urgent_label" && isUrgentChanged ? urgentReasons : reasons.filter((x) => x.code === code);
    return wanted[code] && !own.length ? [byHand(code)] : own;
  });
}

export function reasonNotices(reasons = []) {
  return reasons.map(({ code, message, spans }) => {
    const { name, tone, advice } = FLAGS[code];
    const words = [code === "urgent_label" ? `(${message})` : "", ...spans.map(({ text }) => `“${text}”`)];
    const said = [advice, ...words].filter(Boolean).join(" ");
    return element("p", { className: `notice ${tone}`, role: "note" }, element("b", {}, `${name}.`), " ", said);
  });
}
