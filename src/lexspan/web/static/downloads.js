// Downloads are made in the page, from what it shows.
import { $, counted, element, save } from "./dom.js";
import { correctedDocs } from "./review.js";
import { change, history, state } from "./state.js";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'"; // a report runs no script and asks for nothing

function nameFor(suffix) {
  const { doc, view } = state;
  return `${doc.file ? doc.name.replace(/\.\w+(?=( \(\d+\))?$)/, "") : doc.name}-${view.name}.${suffix}`;
}

function record(doc, results, warnings = doc.warnings) {
  const own = { id: doc.name, text: doc.text, group: doc.group };
  return JSON.stringify({ ...own, ...results, ...(warnings.length && { warnings }) });
}

// Only a person's confirmation makes a text reviewed. Until then, the report says just what they changed.
function reviewInWords() {
  if (history()?.isConfirmed) return "Reviewed by a person.";
  const changes = history()?.now ? state.view.changes(state.doc) : [];
  const groups = Map.groupBy(changes, ({ change, of }) => `${change} ${of}`).values();
  const phrases = Array.from(groups, (same) => `${same[0].change} ${counted(same.length, same[0].of)}`);
  if (!phrases.length) return "Not reviewed.";
  return `A person ${new Intl.ListFormat("en").format(phrases)}. The rest is not reviewed.`;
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
  for (const link of paper.querySelectorAll(".reference, .term")) link.replaceWith(...link.childNodes);
  for (const passage of paper.children) passage.classList.remove("picked");
  paper.removeAttribute("tabindex");
  const about = `${view.title}: ${view.summary()}. ${reviewInWords()}`;
  const heading = [element("h1", {}, doc.name), element("p", { className: "faint" }, about)];
  const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">${page.head.innerHTML}<style>${rules.join("\n")}</style>`;
  const body = element("main", { className: "report" }, ...heading, notices, findings, paper).outerHTML;
  return `<!doctype html>\n<html lang="en">\n<head>${head}</head>\n<body>${body}</body>\n</html>\n`;
}

// Only the texts that were corrected or confirmed: a suggestion that nobody checked is nobody's vote.
async function saveTraining() {
  const { view } = state;
  const reviewer = $("reviewer").value.trim().toWellFormed();
  const docs = correctedDocs();
  const downloaded = docs.map((doc) => doc.histories[view.name]).map((own) => [own, own.now]);
  const lines = [];
  try {
    for (const doc of docs) lines.push(`${record(doc, await view.training(doc, reviewer))}\n`);
  } catch (error) {
    state.job.error = new Error(`The corrections were not downloaded. ${error.message}`);
    return change();
  }
  const name = [view.title.toLowerCase(), !$("reviewer").disabled && reviewer].filter(Boolean).join("-");
  save(`${name}.jsonl`, "application/jsonl", lines.join(""));
  for (const [own, corrections] of downloaded) own.saved = corrections;
  change();
}

export function drawDownloads() {
  const { job, view } = state;
  $("save-report").disabled = $("save-json").disabled = !job.answer;
  $("save-training").disabled = job.isWorking || Boolean(view.settings().problem) || !correctedDocs().length;
  $("reviewer").disabled = view.name === "split";
}

$("save-report").onclick = () => save(nameFor("html"), "text/html", report());
$("save-json").onclick = () => {
  const { doc, view, job } = state;
  const review = history()?.now && { reviewed: history().isConfirmed, changes: view.changes(doc) };
  save(nameFor("json"), "application/json", record(doc, { ...view.data(), ...review }, job.warnings));
};
$("training").onsubmit = (event) => {
  event.preventDefault();
  saveTraining();
};
