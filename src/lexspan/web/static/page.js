// Puts the page together, and draws it from the state.
//
// A view has a `name`, which is its route, and a `title`. It gives its `settings`, gets the `answer` for them, and from
// that gives the `spans` to draw, a `summary` and the `data` to download. One that can be corrected also acts on the
// selection (`enter`, `erase`, `drawBar`) and gives `training` data.
import { chunks } from "./chunks.js";
import { clauses } from "./clauses.js";
import { add, drawDesk, finishTyping, startTyping } from "./desk.js";
import { Doc } from "./doc.js";
import { $, element, fill } from "./dom.js";
import { drawDownloads } from "./downloads.js";
import { evidence } from "./evidence.js";
import { EXAMPLES } from "./examples.js";
import { followState, noticeRestart } from "./job.js";
import { drawOutline } from "./outline.js";
import { drawPassages, drawSpans, paragraphsOf } from "./paper.js";
import { drawReview } from "./review.js";
import { drawSelection } from "./selection.js";
import { sentences } from "./sentences.js";
import { change, history, onChange, state } from "./state.js";
import { drawStatus } from "./status.js";

const VIEWS = { split: sentences, chunk: chunks, highlight: evidence, clauses };

function drawResult() {
  const { doc, view, job } = state;
  const sources = [doc, doc.stage, doc.units, job.answer, history()?.now];
  $("paper").hidden = doc.stage !== "ready";
  $("paper").ariaBusy = job.isWorking;
  // The findings and the spans come from the same sources, so the text too is left alone while those stay.
  fill($("findings"), sources, () => {
    if (job.answer && view.passages) drawPassages(doc, [job.answer], view.passages);
    else drawPassages(doc, [doc.stage, doc.units], () => (doc.stage === "ready" ? paragraphsOf(doc) : []));
    drawSpans(doc, job.answer ? view.spans() : []);
    return job.answer && view.findings ? view.findings() : [];
  });
}

function draw() {
  const { doc, view } = state;
  document.body.dataset.stage = doc.stage;
  for (const tab of $("views").elements) tab.checked = tab.value === view.name;
  for (const part of document.querySelectorAll("[data-views]")) {
    part.hidden = !part.dataset.views.split(" ").includes(view.name);
  }
  view.drawSettings?.(history());
  drawDesk();
  drawStatus();
  drawOutline();
  drawResult();
  drawSelection();
  drawReview();
  drawDownloads();
}

for (const { name, text, view } of EXAMPLES) {
  const button = element("button", { type: "button", className: "quiet" }, name);
  button.onclick = () => {
    state.view = VIEWS[view];
    add([new Doc({ name, text, stage: "ready", isTyped: true })]);
  };
  $("examples").append(button);
}

$("views").onchange = ({ target }) => {
  finishTyping();
  change({ view: VIEWS[target.value] });
};
$("settings").oninput = () => change();
window.addEventListener("focus", noticeRestart);

state.view = sentences;
onChange(() => {
  followState();
  draw();
});
startTyping();
