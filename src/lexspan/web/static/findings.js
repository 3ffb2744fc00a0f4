// Shows findings: as marks in the text, and as a list of labels with their quotations.
import { placeOf } from "./doc.js";
import { element, shortened } from "./dom.js";

const HUES = 8; // in paper.css
const SHADES = 5;
const numberings = new WeakMap();

// A label keeps its letter and colour while its text is corrected.
function styleOf(history, label) {
  if (!numberings.has(history)) numberings.set(history, new Map());
  const numbers = numberings.get(history);
  if (!numbers.has(label)) numbers.set(label, numbers.size);
  const number = numbers.get(label);
  const letter = String.fromCharCode(65 + (number % 26)) + (Math.floor(number / 26) || "");
  return { letter, hue: `hue${number % HUES}` };
}

// A span's own score takes its label as given, so it is no surer than the label is.
function strengthOf(finding, span) {
  return Math.min(finding.score ?? 1, span.score ?? 1);
}

export function marksOf(history, findings) {
  return findings.flatMap((finding) => {
    const { letter, hue } = styleOf(history, finding.label);
    return finding.spans.map((span) => {
      const strength = strengthOf(finding, span);
      const shade = `shade${Math.max(Math.ceil(strength * SHADES), 1)}`;
      const title = [finding.label, placeOf(span), span.score !== undefined && `${Math.round(100 * strength)}% sure`];
      const className = `${hue} ${shade}${finding.isAside ? " aside" : ""}`;
      return {
        start: span.start,
        end: span.end,
        tag: "mark",
        className,
        after: letter,
        title: title.filter(Boolean).join(" · "),
      };
    });
  });
}

function quotation(doc, finding, span, actions) {
  const place = placeOf(span);
  const words = element("q", {}, shortened(doc.textOf(span), 160));
  const value = span.value && element("b", { className: "value", title: span.value_note ?? "" }, span.value);
  const button = element("button", { className: "quotation" }, place && element("cite", {}, place), value, words);
  button.onclick = () => actions.pick({ ...span, label: finding.label });
  return element("li", {}, button);
}

// `actions` can `pick` a mark, and `keep` or `drop` a label.
export function card(doc, history, finding, actions) {
  const { label, score, spans, isAside, isDoubtful } = finding;
  const { letter, hue } = styleOf(history, label);
  const action = isAside
    ? element(
        "button",
        { className: "action", ariaLabel: `Keep ${label}`, onclick: () => actions.keep(finding) },
        "Keep",
      )
    : element(
        "button",
        { className: "action quiet", ariaLabel: `Remove ${label}`, onclick: () => actions.drop(label) },
        "✕",
      );
  const heading = element(
    "div",
    { className: "label" },
    element("span", { className: "key" }, letter),
    element("h2", {}, label),
    score !== undefined &&
      element("span", { className: "score", title: "How sure the model is" }, `${Math.round(100 * score)}%`),
    action,
  );
  const remarks = [
    isDoubtful && "Probably does not apply.",
    isAside && "Not counted unless you keep it, under Correct.",
    !spans.length && "Nothing marked.",
  ];
  const remark = remarks.some(Boolean) && element("p", { className: "faint" }, remarks.filter(Boolean).join(" "));
  const quotations = element("ul", {}, ...spans.map((span) => quotation(doc, finding, span, actions)));
  return element("div", { className: `finding ${hue}${isAside ? " aside" : ""}` }, heading, remark, quotations);
}
