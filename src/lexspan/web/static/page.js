// The server draws each result, with the renderer of the reports. So offsets, which count code points, are never
// applied to a JavaScript string.
import { EXAMPLES } from "./examples.js";

const $ = (id) => document.getElementById(id);
const form = $("form");
const DOING = { split: "Splitting", chunk: "Chunking", highlight: "Looking for evidence" };

let file = null; // the open file's name, text and page starts
let result = null;
let hasLabels = false;
let thresholdMoved = false;
let latest = 0; // only the newest action may change the page
let highlighting = Promise.resolve();

async function call(path, body, type = "application/json") {
  const headers = { "Content-Type": type, ...($("token").value && { Authorization: `Bearer ${$("token").value}` }) };
  const response = await fetch(`v1/${path}`, { method: body === undefined ? "GET" : "POST", headers, body }).catch(() => {
    throw new Error("The server did not answer. Is lexspan serve still running?");
  });
  if (response.status === 401) {
    $("access").hidden = false;
    $("token").focus();
    throw new Error("This server needs its token. Enter it above, and try again.");
  }
  if (response.ok) return response.json();
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The server failed, with status ${response.status}.`);
}

// Runs one action, with its progress and its error in words.
async function act(doing, work) {
  const own = ++latest;
  const isLatest = () => own === latest;
  let seconds = 0;
  const clock = setInterval(() => isLatest() && ($("status").textContent = `${doing}… ${(seconds += 2)} s`), 2000);
  $("status").textContent = `${doing}…`;
  $("error").textContent = "";
  $("result").ariaBusy = "true";
  try {
    const done = await work(isLatest);
    if (isLatest()) $("status").textContent = done;
  } catch (error) {
    if (!isLatest()) return;
    draw(null);
    $("status").textContent = "";
    $("error").textContent = error.message;
  } finally {
    clearInterval(clock);
    if (isLatest()) $("result").ariaBusy = "false";
  }
}

function draw(answer) {
  result = answer;
  $("save-report").disabled = $("save-json").disabled = !answer;
  // The report's text is escaped, and the page's policy runs no inline script.
  const report = answer?.report ?? "";
  $("result").innerHTML = report.slice(report.indexOf("</h2>") + "</h2>".length, report.lastIndexOf("</section>"));
}

async function loadLabels() {
  if (hasLabels) return;
  const { labels, threshold, suggests } = await call("labels");
  const options = labels.map((label) => new Option(label, label));
  $("label").replaceChildren(...(suggests ? [new Option("Suggest labels", "")] : []), ...options);
  $("threshold").value = threshold;
  $("threshold").disabled = false;
  showThreshold();
  hasLabels = true;
}

async function highlight(request, isLatest) {
  await loadLabels();
  if (!isLatest()) return null;
  const label = $("label").value || [];
  const threshold = thresholdMoved ? $("threshold").valueAsNumber : null;
  return call("highlight", JSON.stringify({ ...request, label, threshold }));
}

function show() {
  const view = form.elements.view.value;
  for (const options of form.querySelectorAll("[data-view]")) {
    options.hidden = options.dataset.view !== view;
    for (const input of options.querySelectorAll("[type=number]")) input.disabled = options.hidden;
  }
  if (!form.reportValidity()) return;
  const text = (file?.text ?? $("text").value).toWellFormed();
  const request = { text, name: file?.name, page_starts: file?.page_starts, report: true };
  if (view === "chunk") Object.assign(request, { max_size: +$("max-size").value, overlap: +$("overlap").value });
  return act(DOING[view], async (isLatest) => {
    if (!text.trim()) {
      draw(null);
      return "Paste a text, choose a file or try an example.";
    }
    // Highlights wait for one another, so that moving the threshold queues no work that is out of date.
    const asking = () => highlight(request, isLatest);
    const asked = view === "highlight" ? (highlighting = highlighting.then(asking, asking)) : call(view, JSON.stringify(request));
    const answer = await asked;
    if (isLatest()) draw({ ...answer, text, view });
    return file?.warning ?? "Done.";
  });
}

function setFile(opened) {
  file = opened;
  $("typed").hidden = Boolean(file);
  $("opened").hidden = !file;
  $("file-name").textContent = file?.name ?? "";
}

function open(chosen) {
  return act(`Reading ${chosen.name}`, async (isLatest) => {
    const extracted = await call(`extract?name=${encodeURIComponent(chosen.name)}`, chosen, "application/octet-stream");
    if (!isLatest()) return "";
    setFile({ ...extracted, name: chosen.name });
    show();
    return "";
  });
}

function save(content, type, suffix) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = `${file?.name.replace(/\.\w+$/, "") ?? "text"}-${result.view}.${suffix}`;
  link.click();
  URL.revokeObjectURL(link.href);
}

function showThreshold() {
  $("threshold-value").value = $("threshold").valueAsNumber.toFixed(2);
}

for (const example of EXAMPLES) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: example.name });
  button.onclick = () => {
    setFile(null);
    $("text").value = example.text;
    form.elements.view.value = example.view;
    show();
  };
  $("examples").append(button);
}

form.onsubmit = (event) => {
  event.preventDefault();
  show();
};
form.onchange = ({ target }) => target.closest(".views, .options") && show();
$("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) show();
};
$("threshold").oninput = () => {
  thresholdMoved = true;
  showThreshold();
};
$("choose").onclick = () => $("file").click();
$("file").onchange = () => {
  if ($("file").files.length) open($("file").files[0]);
  $("file").value = "";
};
$("close-file").onclick = () => {
  setFile(null);
  $("text").focus();
  show();
};
$("save-report").onclick = () => save(result.report, "text/html", "html");
$("save-json").onclick = () => save(JSON.stringify({ ...result, report: undefined, view: undefined }), "application/json", "json");

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dragging", type === "dragover");
    if (type === "drop") open(event.dataTransfer.files[0]);
  });
}
