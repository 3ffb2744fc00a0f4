// What the views of evidence and of clauses share: labelled marks, and their correction.
// An answer has the `suggested` findings, those of a label that was `sought`, and the `labels` to choose from.
// It may give the `reasons` why the text needs a person.
import { $, counted, element, fill, inquire } from "./dom.js";
import { card, marksOf } from "./findings.js";
import { changesBetween, unscored, withMark, withoutLabel, withoutLabelIfBare, withoutMark } from "./marks.js";
import { holds } from "./offsets.js";
import { reveal } from "./paper.js";
import { reasonsAfter } from "./reasons.js";
import { change, correct, history, state } from "./state.js";
import { goTo } from "./travel.js";

const NEW_LABEL = ""; // the value of the option that asks for one
let inMenu = null; // the selection that the menu of labels was last set for
const ownLabels = { highlight: new Set(), clauses: new Set() };

export function findingsIn(doc, { results }) {
  return results.map((finding) => ({ ...finding, spans: finding.spans.map(doc.offsets.inUnits) }));
}

function kept() {
  return history().now ?? state.job.answer.suggested;
}

const isIn = (findings, label) => findings.some((finding) => finding.label === label);

// Looking for a label is no vote for it, so it stands aside until it is kept or one of its marks is moved.
function aside() {
  const { sought = [], suggested, isOnlySought } = state.job.answer;
  const others = history().step.dismissed.reduce(
    withoutMark,
    sought.filter(({ label }) => !isIn(kept(), label)),
  );
  return others.map((x) => ({ ...x, isAside: true, isDoubtful: !isOnlySought && !isIn(suggested, x.label) }));
}

const shown = () => [...kept(), ...aside()];
const keptWith = (label) => [...kept(), ...unscored(aside().filter((finding) => finding.label === label))];
const isMark = (selection) => selection.label !== undefined;

// `removed` is the mark that this correction takes away, if any.
function settle(findings, selection, removed) {
  const { suggested, dismissed } = history().step;
  getSelection().removeAllRanges();
  correct(findings, selection, {
    suggested: suggested ?? (findings && state.job.answer.suggested),
    dismissed: removed ? [...dismissed, removed] : dismissed,
  });
  if (!$("bar").contains(document.activeElement) || !document.activeElement.checkVisibility()) {
    $("paper").focus({ preventScroll: true });
  }
}

// Marks the words, in place of the selected mark if there is one.
function put(label, span) {
  const { doc, selection } = state;
  const old = isMark(selection) ? selection : null;
  const others = old ? withoutMark(old.label === label ? keptWith(label) : kept(), old) : kept();
  const [findings, mark] = withMark(doc, others, { ...span, label });
  settle(withoutLabelIfBare(findings, old?.label), mark, old);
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
  if (label && state.selection && label !== state.selection.label) put(label, state.selection);
}

const actions = {
  pick(mark) {
    if (!state.isCorrecting) return goTo(mark);
    getSelection().removeAllRanges();
    change({ selection: mark });
    $("paper").focus({ preventScroll: true });
    reveal(mark, { onlyIfHidden: true });
  },
  keep: ({ label }) => settle(keptWith(label)),
  drop: (label) => settle(withoutLabel(kept(), label)),
};

export const marking = {
  spans: () => marksOf(history(), shown()),
  findings: () => shown().map((finding) => card(state.doc, history(), finding, actions)),
  asItStands: () => unscored(kept()),
  reasons: () => reasonsAfter(state.job.answer, kept(), state.doc.flags),
  resize: (span) => put(state.selection.label, span),

  summary() {
    const marks = kept().flatMap(({ spans }) => spans);
    if (kept().length) return `${counted(kept().length, this.noun)}, ${counted(marks.length, "mark")}`;
    return state.job.answer.isOnlySought ? "No label is kept" : this.nothing;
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
    if (!isMark(selection)) return;
    const others = withoutLabelIfBare(withoutMark(kept(), selection), selection.label);
    settle(isIn(kept(), selection.label) ? others : history().now, null, selection);
  },

  drawBar() {
    const { selection, job } = state;
    const menu = $("mark-label");
    const inText = shown().map(({ label }) => label);
    const labels = [...new Set([...inText, ...ownLabels[this.name], ...job.answer.labels])];
    const wanted = (selection !== inMenu && selection.label) || menu.value;
    inMenu = selection;
    fill(menu, labels, () => [...labels.map((label) => new Option(label, label)), new Option("New label…", NEW_LABEL)]);
    menu.value = labels.includes(wanted) ? wanted : menu.options[0].value;
    $("mark").textContent = isMark(selection) ? "Change label" : "Mark";
    $("mark").hidden = menu.value === selection.label;
    $("unmark").hidden = !isMark(selection);
  },

  data() {
    const { doc } = state;
    const withText = (span) => doc.offsets.inPoints({ ...span, text: doc.textOf(span) });
    const results = shown().map(({ label, score, spans, isAside }) => {
      return { label, score, ...(isAside && { applies: false }), spans: spans.map(withText) };
    });
    const reasons = this.reasons();
    return { results, needs_person: reasons && reasons.length > 0, reasons };
  },

  changes(doc) {
    const { now, step } = doc.histories[this.name];
    const changes = changesBetween(step.suggested ?? state.job.answer.suggested, now);
    return changes.map((change) => (change.of === "mark" ? doc.offsets.inPoints(change) : change));
  },

  // With no annotator, a text is left out of training.
  training(doc, annotator) {
    if (this.needsConfirming && !doc.histories[this.name].isConfirmed) {
      return {
        annotators: [],
        annotations: [],
        changes: this.changes(doc).map((change) => ({ annotator, ...change })),
      };
    }
    const annotations = doc.histories[this.name].now.map(({ label, spans }) => {
      return { annotator, label, spans: spans.map(({ start, end }) => doc.offsets.inPoints({ start, end })) };
    });
    return { annotators: [annotator], annotations };
  },
};

$("mark").onclick = labelSelection;
$("unmark").onclick = () => marking.erase();
// The arrow keys change a closed menu at once, so its label is given only by Enter or the button.
$("mark-label").onchange = () => ($("mark").hidden = $("mark-label").value === state.selection.label);
$("mark-label").onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  labelSelection();
};
