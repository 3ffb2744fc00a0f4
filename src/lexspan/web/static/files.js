// Reads the files that are opened in the reader, one after another, whatever the user does meanwhile.
import { Doc } from "./doc.js";
import { $, element, inquire } from "./dom.js";
import { call, Refusal } from "./server.js";
import { change, state } from "./state.js";
import { add, redo, replace } from "./texts.js";

export const isSheet = (file) => /\.(csv|tsv|xlsx|xlsm|xls|ods)$/i.test(file.name);

export function bytesOf(file) {
  return file.arrayBuffer().catch(() => {
    throw new Refusal(`${file.name} cannot be opened. Is it a folder, or has it been moved?`, 422);
  });
}

async function send(route, file, query, signal) {
  const body = await bytesOf(file);
  return call(`v1/${route}?${new URLSearchParams({ name: file.name, ...query })}`, { body, signal });
}

// Gives the fields of its Doc.
export async function readDocument(file, { signal, ocr = false } = {}) {
  const { text, blocks, page_starts, warnings, warning_codes } = await send("extract", file, { ocr }, signal);
  return { stage: "ready", text, warnings, ocr, extracted: { blocks, page_starts, warning_codes } };
}

async function readSheet({ file }, signal) {
  const { columns } = await send("sheet/columns", file, {}, signal);
  const column = columns.length === 1 ? columns[0].name : await chosenColumn(file.name, columns);
  if (column === null) throw new Error(`${file.name} was not opened, as no column was chosen.`);
  const { texts, warnings } = await send("sheet/texts", file, { column }, signal);
  return texts.map(({ id, text, group }) => new Doc({ name: id, stage: "ready", text, group, warnings }));
}

export async function chosenColumn(name, columns) {
  const longest = Math.max(...columns.map(({ example }) => example.length));
  const likely = columns.find(({ example }) => example.length === longest);
  const choices = columns.map((column) => {
    const radio = element("input", { type: "radio", name: "column", value: column.name, checked: column === likely });
    const example = element("span", { className: "faint" }, column.example);
    return element("label", { className: "choice" }, radio, element("b", {}, column.name), example);
  });
  const agreed = await inquire(`Which column of ${name} holds the texts?`, "Open", ...choices);
  return agreed ? choices.find(({ control }) => control.checked).control.value : null;
}

// A text that waits for OCR keeps the words that it has until the new ones have come.
async function read(doc, signal) {
  const { name, file, wantsOcr } = doc;
  if (isSheet(file)) return replace(doc, await readSheet(doc, signal));
  const fields = await readDocument(file, { signal, ocr: wantsOcr });
  if (doc.stage === "ready") redo(doc, new Doc({ name, file, ...fields }));
  else Object.assign(doc, fields);
}

function stopWaiting(doc, error = null) {
  Object.assign(doc, { stage: doc.stage === "waiting" ? "unread" : doc.stage, wantsOcr: false, error });
}

async function readWaiting() {
  const doc = state.own.docs.find(({ isWaiting }) => isWaiting);
  if (!doc || state.reading) return change();
  const controller = new AbortController();
  change({ reading: { doc, controller, began: Date.now() } });
  try {
    await read(doc, controller.signal);
    stopWaiting(doc);
  } catch (error) {
    stopWaiting(doc, controller.signal.aborted ? null : error);
  }
  state.reading = null;
  readWaiting();
}

export function openFiles(files) {
  add(files.map((file) => new Doc({ name: file.name, stage: "waiting", file })));
  readWaiting();
}

export function cancelReading() {
  for (const doc of state.own.docs) if (doc.isWaiting) stopWaiting(doc);
  state.reading?.controller.abort();
}

export function readAgain(doc, wantsOcr = false) {
  Object.assign(doc, { stage: doc.stage === "unread" ? "waiting" : doc.stage, wantsOcr, error: null });
  readWaiting();
}

// A PDF that is all pictures is refused, and a refusal has only its words.
export function mayNeedOcr(doc) {
  if (state.visit || !/\.pdf$/i.test(doc.file?.name) || doc.ocr || doc.isWaiting) return false;
  return doc.extracted.warning_codes?.includes("unread_picture") || /--ocr/.test(doc.error?.message);
}

$("ocr").onclick = () => readAgain(state.doc, true);
