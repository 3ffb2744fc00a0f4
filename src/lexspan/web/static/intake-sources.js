// Where the desk's requests come from, and the sheet that they go back into.
// A source is a spreadsheet, with its `data` and `column`, or one text. Both have a `name` and their `requests`.
import { save } from "./dom.js";
import { bytesOf, chosenColumn, readDocument } from "./files.js";
import { Request } from "./request.js";
import { call } from "./server.js";

export const UNTITLED = "column 1"; // the server's name for the first column of a sheet with no header

export function textSource(name, fields) {
  return { name, requests: [new Request({ name, stage: "ready", ...fields })] };
}

// A file that cannot be read still gets a row, as it may be the one that matters.
export function unreadSource(name, error) {
  const source = textSource(name, {});
  source.requests[0].failure = error.message;
  return source;
}

export async function documentSource(name, file, signal) {
  return textSource(name, await readDocument(file, { signal }));
}

// Null if the user chooses no column.
export async function sheetSource(name, file, signal) {
  const data = await bytesOf(file);
  const { columns } = await call(`v1/sheet/columns?${new URLSearchParams({ name })}`, { body: data, signal });
  const isOneColumn = columns.length === 1;
  const column = isOneColumn ? columns[0].name : await chosenColumn(name, columns);
  return column === null ? null : { ...(await rowsOf({ name, data }, column, signal)), isOneColumn };
}

export async function rowsOf({ name, data }, column, signal) {
  const query = new URLSearchParams({ name, column });
  const { texts, warnings } = await call(`v1/sheet/texts?${query}`, { body: data, signal });
  const requests = texts.map(({ id, text, group }) => new Request({ name: id, stage: "ready", text, group }));
  return { name, data, column, warnings, requests };
}

function base64(data) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.indexOf(",") + 1));
    reader.readAsDataURL(new Blob([data]));
  });
}

async function described({ name, data, column, requests }) {
  const rows = requests.map((request) => request.row);
  if (data) return { kind: "sheet", name, data: await base64(data), column, requests: rows };
  return { kind: "text", name, text: requests[0].text, request: rows[0] };
}

export async function download(sources, format) {
  const afterwards = sources.flatMap(({ requests }) => requests.map((request) => request.saving()));
  const body = { sources: await Promise.all(sources.map(described)), format };
  const file = await call("v1/sheet/sorted", { body, as: "blob" });
  const stem = sources.length === 1 ? sources[0].name.replace(/\.\w+$/, "") : "requests";
  save(`${stem}-sorted.${format}`, file.type, file);
  for (const markSaved of afterwards) markSaved();
}
