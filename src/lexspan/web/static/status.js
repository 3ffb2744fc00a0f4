// Says what is going on and what went wrong, and offers the way out: to cancel or try again.
import { $, counted, element, fill, say } from "./dom.js";
import { cancelReading, mayNeedOcr, readAgain } from "./files.js";
import { askAgain } from "./job.js";
import { reasonNotices } from "./reasons.js";
import { change, history, state } from "./state.js";

const NAMED = 5; // of the files that were not read

function statusOf({ doc, own, job, reading, view }) {
  const phrases = [];
  if (job.answer) phrases.push(`${view.summary()}.`);
  if (job.isWorking) phrases.push(`${view.doing}…`);
  if (job.isCancelled || (doc.stage === "unread" && !doc.error)) phrases.push("Cancelled.");
  if (reading) {
    const others = own.docs.filter((each) => each.isWaiting && each !== reading.doc).length;
    phrases.push(`Reading ${reading.doc.name}${others ? `, and then ${counted(others, "more file")}` : ""}…`);
  }
  return phrases.join(" ");
}

function unreadOthers() {
  const names = state.docs.filter((doc) => doc.stage === "unread" && doc !== state.doc).map((doc) => doc.name);
  if (!names.length) return "";
  const more = names.length > NAMED ? ` and ${names.length - NAMED} more` : "";
  return `Not read: ${names.slice(0, NAMED).join(", ")}${more}. Step to a file to see why.`;
}

function drawClock() {
  const { job, reading } = state;
  const began = reading?.began ?? (job.isWorking ? job.began : Date.now());
  const seconds = Math.floor((Date.now() - began) / 1000);
  $("clock").textContent = seconds >= 2 ? `${seconds} s` : "";
}

export function drawStatus() {
  const { doc, job, reading, view } = state;
  const error = doc.error ?? job.error;
  const isBusy = job.isWorking || Boolean(reading);
  say($("status"), statusOf(state));
  say($("error"), error?.message ?? "");
  say($("unread"), unreadOthers());
  drawClock();
  $("progress").classList.toggle("busy", isBusy);
  $("cancel").hidden = !isBusy;
  $("retry").hidden = !(job.error || job.isCancelled || doc.stage === "unread");
  $("ocr").hidden = !mayNeedOcr(doc);
  fill($("notices"), [view, job.answer, history()?.now, doc.flags, ...job.warnings], () => [
    ...reasonNotices(job.answer ? view.reasons?.() : []),
    ...job.warnings.map((warning) =>
      element("p", { className: "notice", role: "note" }, element("b", {}, "Warning:"), " ", warning),
    ),
    job.answer && view.caveat && element("p", { className: "faint" }, view.caveat),
  ]);
}

$("cancel").onclick = () => {
  state.job.cancel();
  cancelReading();
  change();
};
$("retry").onclick = () => {
  if (state.doc.stage === "unread") readAgain(state.doc);
  askAgain();
};
setInterval(() => state.isInReader && drawClock(), 1000);
