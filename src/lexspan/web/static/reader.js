// The task of reading a document. It draws the reader from the state, also while another task shows a text in it.
import { drawCiting } from "./citing.js";
import { Doc } from "./doc.js";
import { $, fill } from "./dom.js";
import { drawDownloads } from "./downloads.js";
import { EXAMPLES } from "./examples.js";
import { openFiles } from "./files.js";
import { followState, noticeRestart } from "./job.js";
import { linksOf } from "./links.js";
import { drawOutline } from "./outline.js";
import { drawPassages, drawSpans, returnTo } from "./paper.js";
import { pageTurnsOf, paragraphsOf } from "./paragraphs.js";
import { drawReview } from "./review.js";
import { drawSearch } from "./search.js";
import { drawSelection } from "./selection.js";
import { chooseFiles, invitation } from "./shell.js";
import { change, history, onChange, state } from "./state.js";
import { drawStatus } from "./status.js";
import { add, drawTexts, newText } from "./texts.js";
import { leavePlace } from "./trail.js";
import { arrive } from "./travel.js";
import { VIEWS } from "./views.js";

let drawnDoc = null;

function drawResult() {
  const { doc, view, job, isCorrecting } = state;
  const isReady = doc.stage === "ready";
  $("paper").hidden = !isReady;
  $("paper").ariaBusy = job.isWorking;
  // The findings and the spans come from the same sources, so the text too is left alone while those stay.
  fill($("findings"), [doc, doc.stage, doc.units, job.answer, history()?.step, isCorrecting], () => {
    const place =
      job.answer && view.passages
        ? drawPassages(doc, [job.answer], view.passages)
        : drawPassages(doc, [doc.stage, doc.units], () => (isReady ? paragraphsOf(doc) : []));
    drawSpans(doc, [...pageTurnsOf(doc), ...(isCorrecting ? [] : linksOf(doc)), ...(job.answer ? view.spans() : [])]);
    if (place) returnTo(place);
    return job.answer && view.findings ? view.findings() : [];
  });
}

// The task builds its panel anew at each change, so the focus is put back on the control in the same position.
function drawVisit() {
  const { visit, doc, task } = state;
  const controls = () => [...$("task-panel").querySelectorAll("a, button, input, select, summary")];
  const focused = controls().indexOf(document.activeElement);
  $("task-panel").replaceChildren(...(visit?.panel?.(doc) ?? []).filter(Boolean));
  controls()[focused]?.focus({ preventScroll: true });
  $("own-texts").hidden = Boolean(visit);
  Object.assign($("leave"), { hidden: !visit, href: `#${task}`, textContent: visit?.back ?? "" });
}

function draw() {
  if (!state.isInReader) return;
  const { doc, view } = state;
  if (doc !== drawnDoc) {
    Object.assign(state, { picked: null, wayBack: null });
    $("definition").hidePopover();
    $("panel").scrollTop = 0;
  }
  drawnDoc = doc;
  followState();
  $("reader").dataset.stage = doc.stage;
  $("reader").classList.toggle("correcting", state.isCorrecting);
  $("correcting").ariaPressed = state.isCorrecting;
  for (const tab of $("views").elements) tab.checked = tab.value === view.name;
  for (const part of document.querySelectorAll("[data-views]")) {
    part.hidden = !part.dataset.views.split(" ").includes(view.name);
  }
  view.drawSettings?.(history());
  drawVisit();
  drawTexts();
  drawStatus();
  drawResult();
  drawSelection();
  drawReview();
  drawDownloads();
  drawSearch();
  drawOutline();
  arrive();
  drawCiting();
}

function example({ name, text }, view) {
  const open = () => {
    state.own.view = view;
    add([new Doc({ name, text, stage: "ready", isTyped: true })]);
  };
  return { name, open };
}

export const reader = {
  name: "read",
  open: openFiles,
  paste: (text) => add([Object.assign(newText(text), { stage: "ready" })]),
  show() {},

  mount() {
    const title = "Read a document";
    const words = "Open a statute, judgment or contract as a PDF, Word, HTML, XML or text file.";
    const { contract, judgment, request } = EXAMPLES;
    const examples = [
      example(contract, VIEWS.outline),
      example(judgment, VIEWS.split),
      example(request, VIEWS.highlight),
    ];
    $("middle").append(invitation({ title, words, examples }, $("composer")));
  },
};

const blank = newText();
state.own = { docs: [blank], doc: blank, view: VIEWS.outline };
onChange(draw);

$("views").onchange = ({ target }) => {
  state.shelf.view = VIEWS[target.value];
  change();
};
// The plain text and its chunks are corrected through their sentences.
$("correcting").onclick = () => {
  const wantsToCorrect = !state.isCorrecting;
  if (!history()) state.shelf.view = VIEWS.split;
  getSelection().removeAllRanges();
  change({ wantsToCorrect, selection: null, picked: null, wayBack: null });
};
$("skip").onclick = () => {
  leavePlace();
  $("panel").focus({ preventScroll: true });
  $("panel").scrollIntoView({ block: "nearest" });
};
$("choose").onclick = chooseFiles;
$("settings").oninput = () => change();
window.addEventListener("focus", noticeRestart);
