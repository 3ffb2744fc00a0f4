// What the views of evidence and of clauses share: labelled marks, and their correction.
// An answer has the `suggested` findings, those of a label that was `sought`, and the `labels` to choose from.
// It may give the `reasons` why the text needs a person.
import { $, counted, element, fill, inquire } from "./dom.js";
import { card, marksOf } from "./findings.js";
import { unscored, withMark, withoutLabel, withoutLabelIfBare, withoutMark } from "./marks.js";
import { holds } from "./offsets.js";
import { reveal } from "./paper.js";
import { change, correct, history, state } from "./state.js";

const NEW_LABEL = ""; // the value of the option that asks for one
const ownLabels = { highlight: new Set(), clauses: new Set() };

export function findingsIn(doc, { results }) {
  return results.map((finding) => ({ ...finding, spans: finding.spans.map(doc.offsets.inUnits) }));
}

function kept() {
  return history().now ?? state.job.answer.suggested;
}

// Looking for a label is no vote for it, so it stands aside until it is kept or one of its marks is changed.
function aside() {
  const { sought = [], suggested } = state.job.answer;
  const isIn = (findings, label) => findings.some((finding) => finding.label === label);
  const others = sought.filter(({ label }) => !isIn(kept(), label));
  return others.map((finding) => ({ ...finding, isAside: true, isDoubtful: !isIn(suggested, finding.label) }));
}

const shown = () => [...kept(), ...aside()];
const keptWith = (label) => unscored([...kept(), ...aside().filter((finding) => finding.label === label)]);
const isMark = (selection) => selection.label !== undefined;

function settle(findings, selection) {
  getSelection().removeAllRanges();
  correct(findings, selection);
  if (!$("bar").contains(document.activeElement) || !document.activeElement.checkVisibility()) {
    $("paper").focus({ preventScroll: true });
  }
}

// Marks the words, in place of the selected mark if there is one.
function put(label, span) {
  const { doc, selection } = state;
  const others = isMark(selection) ? withoutMark(keptWith(selection.label), selection) : unscored(kept());
  const [findings, mark] = withMark(doc, others, { ...span, label });
  settle(withoutLabelIfBare(findings, selection.label), mark);
}

async function chosenLabel() {
  if ($("mark-label").value !== NEW_LABEL) return $("mark-label").value;
  const input = element("input", { required: true, pattern: ".*\\S.*", maxLength: 1000, ariaLabel: "New label" });
  if (!(await inquire("What is the new label?", "Add label", input))) return null;
  const label = input.value.trim().toWellFormed();
  ownLabels[state.view.name].add(label);
  return label;
}

async function labelSelection() {
  const label = await chosenLabel();
  if (label && state.selection) put(label, state.selection);
  else change();
}

const actions = {
  pick(mark) {
    getSelection().removeAllRanges();
    change({ selection: mark });
    $("paper").focus({ preventScroll: true });
    reveal(mark, { onlyIfHidden: true });
  },
  keep: ({ label }) => settle(keptWith(label)),
  drop: (label) => settle(unscored(withoutLabel(kept(), label))),
};

export const marking = {
  spans: () => marksOf(history(), shown()),
  findings: () => shown().map((finding) => card(state.doc, history(), finding, actions)),
  asItStands: () => unscored(kept()),
  resize: (span) => put(state.selection.label, span),

  summary() {
    const marks = kept().flatMap(({ spans }) => spans);
    return kept().length ? `${counted(kept().length, this.noun)}, ${counted(marks.length, "mark")}` : this.nothing;
  },

  // Where marks overlap, each click picks the next.
  markAt(word) {
    const marks = shown().flatMap(({ label, spans }) =>
      spans.filter((x) => holds(x, word)).map((x) => ({ ...x, label })),
    );
    const picked = marks.findIndex(({ label }) => label === state.selection?.label);
    return marks[(picked + 1) % marks.length];
  },

  enter() {
    const { doc, selection } = state;
    const [first, last] = doc.words.numbers(selection);
    const mark = (first === last || isMark(selection)) && this.markAt(selection);
    if (mark) change({ selection: mark });
    else labelSelection();
  },

  erase() {
    const { selection } = state;
    if (isMark(selection))
      settle(withoutLabelIfBare(withoutMark(keptWith(selection.label), selection), selection.label));
  },

  drawBar() {
    const { selection, job } = state;
    const menu = $("mark-label");
    const inText = shown().map(({ label }) => label);
    const labels = [...new Set([...inText, ...ownLabels[this.name], ...job.answer.labels])];
    const wanted = selection.label ?? menu.value;
    fill(menu, labels, () => [...labels.map((label) => new Option(label, label)), new Option("New label…", NEW_LABEL)]);
    menu.value = labels.includes(wanted) ? wanted : menu.options[0].value;
    $("mark").hidden = isMark(selection);
    $("unmark").hidden = !isMark(selection);
  },

  data() {
    const { doc } = state;
    const withText = (span) => doc.offsets.inPoints({ ...span, text: doc.textOf(span) });
    const results = shown().map(({ label, score, spans, isAside }) => {
      return { label, score, ...(isAside && { applies: false }), spans: spans.map(withText) };
    });
    const { reasons } = state.job.answer;
    return { results, needs_person: reasons && reasons.length > 0, reasons };
  },

  training(doc, annotator) {
    const annotations = doc.histories[this.name].now.map(({ label, spans }) => {
      return { annotator, label, spans: spans.map(({ start, end }) => doc.offsets.inPoints({ start, end })) };
    });
    return { annotators: [annotator], annotations };
  },
};

$("mark").onclick = labelSelection;
$("unmark").onclick = () => marking.erase();
$("mark-label").onchange = () => {
  if (isMark(state.selection) || $("mark-label").value === NEW_LABEL) labelSelection();
};
