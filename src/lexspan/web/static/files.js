// Reads the files that are chosen or dropped, one after another, whatever the user does meanwhile.
import { add, redo, replace } from "./desk.js";
import { Doc } from "./doc.js";
import { $, element, inquire } from "./dom.js";
import { call } from "./server.js";
import { change, state } from "./state.js";

const SHEET = /\.(csv|tsv|xlsx|xlsm|xls|ods)$/i;

function waiting(file, ocr = false) {
  return new Doc({ name: file.name, stage: "waiting", file, ocr });
}

function open(files) {
  if (!files.length) return;
  add(Array.from(files, (file) => waiting(file)));
  readWaiting();
}

async function readWaiting() {
  const doc = state.docs.find(({ stage }) => stage === "waiting");
  if (!doc || state.reading) return;
  const controller = new AbortController();
  change({ reading: { doc, controller, began: Date.now() } });
  try {
    const body = await doc.file.arrayBuffer().catch(() => {
      throw new Error(`${doc.name} cannot be opened. Is it a folder, or has it been moved?`);
    });
    const send = (route, query) => {
      return call(`v1/${route}?${new URLSearchParams({ name: doc.name, ...query })}`, {
        body,
        signal: controller.signal,
      });
    };
    await (SHEET.test(doc.name) ? readSheet : readDocument)(doc, send);
  } catch (error) {
    Object.assign(doc, { stage: "unread", error: controller.signal.aborted ? null : error });
  }
  change({ reading: null });
  readWaiting();
}

async function readDocument(doc, send) {
  const { text, blocks, page_starts, warnings, warning_codes } = await send("extract", { ocr: doc.ocr });
  Object.assign(doc, { stage: "ready", text, warnings, extracted: { blocks, page_starts, warning_codes } });
}

async function readSheet(sheet, send) {
  const { columns } = await send("sheet/columns");
  const column = columns.length === 1 ? columns[0].name : await chosenColumn(sheet.name, columns);
  if (column === null) throw new Error(`${sheet.name} was not opened, as no column was chosen.`);
  const { texts, warnings } = await send("sheet/texts", { column });
  replace(
    sheet,
    texts.map(({ id, text, group }) => new Doc({ name: id, stage: "ready", text, group, warnings })),
  );
}

async function chosenColumn(name, columns) {
  const longest = Math.max(...columns.map(({ example }) => example.length));
  const likely = columns.find(({ example }) => example.length === longest);
  const choices = columns.map((column) => {
    const radio = element("input", { type: "radio", name: "column", value: column.name, checked: column === likely });
    const example = element("span", { className: "faint" }, column.example);
    return element("label", { className: "choice" }, radio, element("b", {}, column.name), example);
  });
  const agreed = await inquire(`Which column of ${name} holds the texts?`, "Open", ...choices);
  return agreed ? $("dialog").querySelector(":checked").value : null;
}

export function cancelReading() {
  for (const doc of state.docs) if (doc.stage === "waiting") Object.assign(doc, { stage: "unread", error: null });
  state.reading?.controller.abort();
}

export function readAgain(docs) {
  for (const doc of docs) Object.assign(doc, { stage: "waiting", error: null });
  readWaiting();
}

export function mayNeedOcr(doc) {
  const messages = [...doc.warnings, doc.error?.message ?? ""];
  return /\.pdf$/i.test(doc.file?.name) && !doc.ocr && messages.some((message) => /\bocr\b/i.test(message));
}

$("ocr").onclick = () => {
  redo(state.doc, waiting(state.doc.file, true));
  readWaiting();
};
$("choose").onclick = () => $("file").click();
$("file").onchange = () => {
  open($("file").files);
  $("file").value = "";
};
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop" && !$("dialog").open) open(event.dataTransfer.files);
  });
}
