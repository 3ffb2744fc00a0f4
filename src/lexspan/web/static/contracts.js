// Contract review: several files give a grid of their clauses and values, which downloads as Excel.
import { Contract } from "./contract.js";
import { ContractsGrid } from "./contracts-grid.js";
import { contractPanel } from "./contracts-panel.js";
import { uniqueName } from "./doc.js";
import { counted, element, mayLoseCorrections, save, say } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { readDocument } from "./files.js";
import { findingsIn } from "./marking.js";
import { isRefusal, Queue } from "./queue.js";
import { call } from "./server.js";
import { chooseFiles, invitation, openInReader } from "./shell.js";

const CAVEAT =
  "This gives no legal advice, and misses some clauses: “not found” does not mean that a contract has none.";

let contracts = [];
let pasted = 0;

const grid = new ContractsGrid({ open: openContract, remedies });
const queue = new Queue({ next: () => contracts.find((contract) => contract.isPending), work: check, redraw: draw });
const [progressLine, drawProgress] = queue.progressLine();
const problem = element("p", { className: "notice grave", role: "alert" });
const downloader = element("button", { className: "primary", onclick: download }, "Download Excel");
const start = element("div");
const workspace = element("div", { className: "workspace" });

async function check(contract, signal) {
  try {
    if (contract.file) Object.assign(contract, await readDocument(contract.file, { signal, ocr: contract.ocr }));
    const answer = await call("v1/clauses", { body: contract.request, signal });
    const { kinds, not_found, warnings = [] } = answer;
    const notFound = not_found.map((kind) => {
      return { ...kind, likeliest: kind.likeliest && contract.offsets.inUnits(kind.likeliest) };
    });
    contract.review = { suggested: findingsIn(contract, answer), notFound, kinds, warnings };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    contract.failure = error.message;
  }
}

function add(fields) {
  contracts = [...contracts, new Contract({ ...fields, name: uniqueName(fields.name, contracts) })];
}

function addText({ name, text }) {
  add({ name, text: text.toWellFormed(), stage: "ready" });
  queue.start();
}

function openContract(doc, at) {
  const docs = grid.shown.filter(({ review }) => review);
  openInReader({ docs, doc, layer: "clauses", at, back: "All contracts", panel: contractPanel });
}

// A scan is read again in a row of its own, so that what was read without OCR stays.
function remedies(contract) {
  const hasPictures = contract.extracted.warning_codes?.includes("unread_picture") || /--ocr/.test(contract.failure);
  if (!hasPictures || contract.ocr || !/\.pdf$/i.test(contract.file.name)) return [];
  const button = element("button", { className: "quiet" }, "Read scanned pages (OCR)");
  button.onclick = () => {
    if (!contract.review) contracts = contracts.filter((other) => other !== contract);
    add({ name: contract.name, file: contract.file, ocr: true });
    button.remove();
    queue.start();
  };
  return [button];
}

async function download() {
  const histories = contracts.map(({ histories }) => [histories.clauses, histories.clauses.now]);
  say(problem, "");
  downloader.classList.add("busy");
  try {
    const file = await call("v1/clauses/grid", { body: { contracts: grid.shown.map(({ row }) => row) }, as: "blob" });
    save("contracts.xlsx", file.type, file);
    for (const [history, now] of histories) history.saved = now;
  } catch (error) {
    say(problem, error.message);
  }
  downloader.classList.remove("busy");
}

async function clear() {
  if (contracts.some((x) => x.isUnsaved) && !(await mayLoseCorrections("Clear", "the grid"))) return;
  for (const contract of contracts) contract.histories.clauses.discard();
  contracts = [];
  say(problem, "");
  queue.stop();
  start.querySelector("button").focus();
}

function draw() {
  [start.hidden, workspace.hidden] = [contracts.length > 0, !contracts.length];
  const done = contracts.filter((contract) => !contract.isPending).length;
  const checked = contracts.filter((contract) => contract.isChecked).length;
  const finished = `${counted(checked, "contract")} checked${checked < done ? `, ${done - checked} not checked` : ""}.`;
  drawProgress({ done, total: contracts.length, working: "Checking…", finished });
  grid.draw(contracts);
}

export const contractReview = {
  name: "contracts",
  show: draw,
  paste: (text) => addText({ name: `Contract ${++pasted}`, text }),

  mount(section) {
    const words = "Drop English contracts as PDF or Word files. You get a grid of their parties, dates and clauses.";
    const examples = [{ name: EXAMPLES.contract.name, open: () => addText(EXAMPLES.contract) }];
    start.append(invitation({ title: "Review contracts", words, examples }));
    const buttons = [
      element("button", { className: "quiet", onclick: clear }, "Clear"),
      element("button", { onclick: () => chooseFiles() }, "Add files"),
      downloader,
    ];
    const title = element("div", {}, element("h2", {}, "Contracts"), progressLine);
    const head = element("div", { className: "task-head" }, title, element("div", { className: "row" }, ...buttons));
    workspace.append(head, problem, element("p", { className: "faint" }, CAVEAT), grid.element);
    section.append(start, workspace);
    draw();
  },

  open(files) {
    for (const file of files) add({ name: file.name, file });
    queue.start();
    draw();
  },
};
