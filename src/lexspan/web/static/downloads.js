// Downloads are made in the page, from what it shows.
import { $, element } from "./dom.js";
import { reviewedDocs } from "./review.js";
import { change, history, state } from "./state.js";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'"; // a report runs no script and asks for nothing

function save(name, type, content) {
  const link = element("a", { href: URL.createObjectURL(new Blob([content], { type })), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}

function nameFor(suffix) {
  const { doc, view } = state;
  return `${doc.file ? doc.name.replace(/\.\w+$/, "") : doc.name}-${view.name}.${suffix}`;
}

function record(doc, results, warnings = doc.warnings) {
  const own = { id: doc.name, text: doc.text, group: doc.group };
  return JSON.stringify({ ...own, ...results, ...(warnings.length && { warnings }) });
}

function report() {
  const { doc, view } = state;
  const page = document.implementation.createHTMLDocument(`${view.title}: ${doc.name}`);
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  const [notices, findings, paper] = ["notices", "findings", "paper"].map((id) => $(id).cloneNode(true));
  for (const button of findings.querySelectorAll(".action")) button.remove();
  for (const button of findings.querySelectorAll("button")) {
    button.replaceWith(element("div", { className: button.className }, ...button.childNodes));
  }
  for (const name of ["tabindex", "aria-describedby"]) paper.removeAttribute(name);
  const about = `${view.title}: ${view.summary()}. ${history()?.now ? "Reviewed by a person." : "Not reviewed."}`;
  const heading = [element("h1", {}, doc.name), element("p", { className: "faint" }, about)];
  const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">${page.head.innerHTML}<style>${rules.join("\n")}</style>`;
  const body = element("main", { className: "report" }, ...heading, notices, findings, paper).outerHTML;
  return `<!doctype html>\n<html lang="en">\n<head>${head}</head>\n<body>${body}</body>\n</html>\n`;
}

// Only the texts that were corrected or confirmed: a suggestion that nobody checked is nobody's vote.
function saveTraining() {
  const { view } = state;
  const reviewer = $("reviewer").value.trim().toWellFormed();
  const docs = reviewedDocs();
  const lines = docs.map((doc) => `${record(doc, view.training(doc, reviewer))}\n`);
  const name = [view.title.toLowerCase(), !$("reviewer").disabled && reviewer].filter(Boolean).join("-");
  save(`${name}.jsonl`, "application/jsonl", lines.join(""));
  for (const own of docs.map((doc) => doc.histories[view.name])) own.saved = own.now;
  change();
}

export function drawDownloads() {
  const { job, view } = state;
  $("save-report").disabled = $("save-json").disabled = !job.answer;
  $("save-training").disabled = job.isWorking || !reviewedDocs().length;
  $("reviewer").disabled = view.name === "split";
}

$("save-report").onclick = () => save(nameFor("html"), "text/html", report());
$("save-json").onclick = () => {
  save(nameFor("json"), "application/json", record(state.doc, state.view.data(), state.job.warnings));
};
$("training").onsubmit = (event) => {
  event.preventDefault();
  saveTraining();
};
