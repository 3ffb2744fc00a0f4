// The intake desk: sorts a sheet or a set of e-mails, and lists them with danger first.
import { uniqueName } from "./doc.js";
import { counted, element, fill, inquire, mayLoseCorrections } from "./dom.js";
import { loadModel } from "./evidence.js";
import { EXAMPLES } from "./examples.js";
import { isSheet } from "./files.js";
import { intakePanel } from "./intake-panel.js";
import { documentSource, download, rowsOf, sheetSource, textSource, unreadSource, UNTITLED } from "./intake-sources.js";
import { IntakeTable } from "./intake-table.js";
import { findingsIn } from "./marking.js";
import { isRefusal, Queue } from "./queue.js";
import { call } from "./server.js";
import { chooseFiles, invitation, openInReader } from "./shell.js";
import { change, state } from "./state.js";

const CAVEAT = "This gives no legal advice, and can miss danger. A request with no flag is not known to be safe.";

let sources = [];
let requests = []; // of all the sources
let files = []; // that wait to be read
let problems = []; // with a sheet or a download
let model = null; // what /v1/labels said
let typed = 0;

const table = new IntakeTable(openStory);
const queue = new Queue({
  next,
  work: (item, signal) => (item instanceof File ? read : sort)(item, signal),
  redraw: draw,
});
const [progressLine, drawProgress] = queue.progressLine();
const notices = element("div", { className: "notices" });
const start = element("div");
const desk = element("div", { className: "workspace" });

// The story that is open comes first. Each file is sorted before the next is read, so that danger shows early.
function next() {
  if (state.doc?.isPending && requests.includes(state.doc)) return state.doc;
  return files.find(isSheet) ?? requests.find((request) => request.isPending) ?? files[0];
}

function setSources(all) {
  sources = all;
  requests = sources.flatMap((source) => source.requests);
}

async function read(file, signal) {
  const name = uniqueName(file.name, sources);
  let source = null;
  try {
    source = await (isSheet(file) ? sheetSource : documentSource)(name, file, signal);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    if (isSheet(file)) problems = [...problems, error.message];
    else source = unreadSource(name, error);
  }
  files = files.filter((other) => other !== file);
  if (source) setSources([...sources, source]);
  if (isSheet(file)) draw();
}

async function sort(request, signal) {
  model ??= await loadModel();
  if (!model.suggests) throw new Error("This server's model cannot suggest areas, so it cannot sort requests.");
  try {
    const answer = await call("v1/highlight", { body: request.request, signal });
    const { reasons, warnings = [] } = answer;
    request.sorted = { suggested: findingsIn(request, answer), reasons, warnings, urgent: model.urgent };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    request.failure = error.message;
  }
  if (request === state.doc) change();
}

function openStory(doc) {
  const docs = table.shown.filter((request) => request.text);
  const panel = (request) => intakePanel(request, model?.labels);
  openInReader({ docs, doc, layer: "highlight", back: "All requests", panel });
  if (doc.isPending) queue.start();
}

function addText(text, name = `Request ${++typed}`) {
  const source = textSource(uniqueName(name, sources), { text: text.toWellFormed() });
  setSources([...sources, source]);
  table.clearFilters();
  draw();
  openStory(source.requests[0]);
}

function textField() {
  return element("textarea", { rows: 5, required: true, spellcheck: false, ariaLabel: "The request" });
}

async function typeRequest() {
  const field = textField();
  if ((await inquire("Type or paste a request", "Sort it", field)) && field.value.trim()) addText(field.value);
}

async function attempt(action) {
  problems = [];
  await action().catch((error) => (problems = [error.message]));
  draw();
}

async function clear() {
  if (requests.some((x) => x.isUnsaved) && !(await mayLoseCorrections("Clear", "the desk"))) return;
  for (const request of requests) request.histories.highlight.discard();
  [files, problems] = [[], []];
  setSources([]);
  queue.stop();
  table.clearFilters();
  start.querySelector("button").focus();
}

// One or two words at the top of a single column may be its title, or a very short request.
function titleNotice(source) {
  const button = element("button", { className: "quiet" }, "No, it is a request");
  button.onclick = () =>
    attempt(async () => {
      const whole = await rowsOf(source, UNTITLED);
      const known = new Map(source.requests.map((request) => [request.name, request]));
      whole.requests = whole.requests.map((request) => known.get(request.name) ?? request);
      setSources(sources.map((other) => (other === source ? whole : other)));
      queue.start();
    });
  const words = `${source.name}: its top row, “${source.column}”, was taken for the column's title. `;
  return element("p", { className: "notice plain" }, words, button);
}

// Several are folded, so that they do not push the table out of sight.
function warningNotice(warnings) {
  if (warnings.length < 2) return warnings[0] && element("p", { className: "notice" }, warnings[0]);
  const summary = element("summary", {}, `${warnings.length} warnings about rows and sheets`);
  return element("details", { className: "notice" }, summary, ...warnings.map((warning) => element("p", {}, warning)));
}

function draw() {
  model = queue.isWorking || requests.length ? model : null; // the server may be restarted with another
  const isEmpty = !requests.length && !files.length && !problems.length;
  [start.hidden, desk.hidden] = [!isEmpty, isEmpty];
  fill(notices, [problems, sources], () => [
    ...problems.map((problem) => element("p", { className: "notice grave", role: "alert" }, problem)),
    warningNotice(sources.flatMap(({ warnings = [] }) => warnings)),
    ...sources.filter(({ isOneColumn, column }) => isOneColumn && column !== UNTITLED).map(titleNotice),
  ]);
  const done = requests.filter((request) => !request.isPending);
  const flagged = done.filter((request) => request.reasons.length).length;
  const finished = `${counted(done.length, "request")} sorted, ${flagged.toLocaleString("en")} flagged.`;
  drawProgress({ done: done.length, total: requests.length + files.length, working: "Sorting…", finished });
  table.element.hidden = !requests.length;
  for (const button of desk.querySelectorAll(".download")) button.disabled = !requests.length || files.length > 0;
  table.draw(requests);
}

function startScreen() {
  const field = Object.assign(textField(), { placeholder: "Or type or paste one request" });
  const form = element("form", { className: "one-request" }, field, element("button", {}, "Sort this request"));
  form.onsubmit = (event) => {
    event.preventDefault();
    if (field.value.trim()) addText(field.value);
    form.reset();
  };
  const { name, text } = EXAMPLES.request;
  const words =
    "Drop a spreadsheet with a request in each row, or a set of e-mails. Danger and near deadlines come first.";
  return invitation({ title: "Sort requests", words, examples: [{ name, open: () => addText(text, name) }] }, form);
}

function toolbar() {
  const button = (name, onclick, className = "") => element("button", { className, onclick }, name);
  return element(
    "div",
    { className: "task-head" },
    element("div", {}, element("h2", {}, "Requests"), progressLine),
    element(
      "div",
      { className: "row" },
      button("Clear", clear, "quiet"),
      button("Type a request", typeRequest),
      button("Add files", () => chooseFiles()),
      button("Download CSV", () => attempt(() => download(sources, "csv")), "download"),
      button("Download Excel", () => attempt(() => download(sources, "xlsx")), "download primary"),
    ),
  );
}

export const intake = {
  name: "requests",
  paste: (text) => addText(text),

  // The model loads while the user looks for a file. If it cannot, sorting will say why.
  show() {
    if (!model) loadModel().catch(() => {});
    draw();
  },

  mount(section) {
    start.append(startScreen());
    desk.append(toolbar(), notices, element("p", { className: "faint" }, CAVEAT), table.element);
    section.append(start, desk);
    draw();
  },

  open(chosen) {
    [files, problems] = [[...files, ...chosen], []];
    queue.start();
    draw();
  },
};

window.addEventListener("beforeunload", (event) => {
  if (requests.some((request) => request.isUnsaved)) event.preventDefault();
});
