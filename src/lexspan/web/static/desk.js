// The open texts: typing one, stepping through them, and closing them.
import { Doc } from "./doc.js";
import { $, counted, element, fill, inquire } from "./dom.js";
import { change, state } from "./state.js";

let typed = 0;

// A blank text is dropped as soon as another is shown.
export function show(doc, docs = state.docs) {
  const isWanted = (each) => each === doc || !each.isBlank;
  change({ doc, docs: docs.every(isWanted) ? docs : docs.filter(isWanted) });
}

export function add(docs) {
  show(docs[0], [...state.docs, ...docs]);
}

export function replace(old, docs) {
  const all = state.docs.flatMap((doc) => (doc === old ? docs : [doc]));
  show(state.doc === old ? docs[0] : state.doc, all);
}

// Corrections hold only for the words that they were made on, so a text that has any stays open beside its new form.
export function redo(old, doc) {
  if (old.isReviewed) add([doc]);
  else replace(old, [doc]);
}

function newText(text = "") {
  return new Doc({ name: `Text ${++typed}`, text, isTyped: true });
}

export function startTyping() {
  if (!state.doc?.isBlank) add([newText()]);
  $("text").focus();
}

export function finishTyping() {
  const { doc } = state;
  if (doc.stage !== "typing" || doc.isBlank) return;
  Object.assign(doc, { stage: "ready", text: doc.text.toWellFormed() });
}

export function neighbour(step) {
  return state.docs[state.docs.indexOf(state.doc) + step];
}

function edit() {
  const { doc } = state;
  redo(doc, doc.isReviewed ? newText(doc.text) : new Doc({ name: doc.name, text: doc.text, isTyped: true }));
  $("text").focus();
}

async function close() {
  const { doc } = state;
  const warning = element("p", {}, `Your corrections to ${doc.name} have not been downloaded.`);
  if (doc.isUnsaved && !(await inquire("Close this text?", "Close and lose them", warning))) return;
  if (state.reading?.doc === doc) state.reading.controller.abort();
  const other = neighbour(1) ?? neighbour(-1) ?? newText();
  show(
    other,
    [...new Set([...state.docs, other])].filter((each) => each !== doc),
  );
}

function titleOf(doc) {
  const isReviewed = doc.histories[state.view.name]?.now;
  const about = { typing: "not shown yet", waiting: "being read", unread: "not read" }[doc.stage];
  return [isReviewed ? `✓ ${doc.name}` : doc.name, about ?? (doc.file ? "" : doc.opening)].filter(Boolean).join(" · ");
}

export function drawDesk() {
  const { doc, docs } = state;
  fill($("texts"), [docs], () => docs.map((each) => new Option(titleOf(each))));
  for (const [at, option] of Array.from($("texts").options).entries()) {
    const title = titleOf(docs[at]);
    if (option.textContent !== title) option.textContent = title;
  }
  $("texts").selectedIndex = docs.indexOf(doc);
  $("stepper").hidden = docs.length === 1 && doc.stage === "typing";
  $("position").textContent = `${docs.indexOf(doc) + 1} of ${counted(docs.length, "text")}`;
  for (const id of ["previous", "next", "position"]) $(id).hidden = docs.length === 1;
  $("previous").disabled = !neighbour(-1);
  $("next").disabled = !neighbour(1);
  $("edit").hidden = !doc.isTyped || doc.stage !== "ready";
  $("composer").hidden = doc.stage !== "typing";
  const draft = doc.stage === "typing" ? doc.text : "";
  if ($("text").value !== draft) $("text").value = draft;
}

$("text").oninput = () => (state.doc.text = $("text").value);
$("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("composer").requestSubmit();
};
$("composer").onsubmit = (event) => {
  event.preventDefault();
  finishTyping();
  change();
  $(state.doc.isBlank ? "text" : "paper").focus({ preventScroll: true });
};
$("new-text").onclick = startTyping;
$("edit").onclick = edit;
$("close").onclick = close;
$("previous").onclick = () => show(neighbour(-1));
$("next").onclick = () => show(neighbour(1));
$("texts").onchange = () => show(state.docs[$("texts").selectedIndex]);

document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  if (!text.trim() || document.activeElement.closest("input:not([type=radio], [type=range]), textarea, dialog")) return;
  add([Object.assign(newText(text.toWellFormed()), { stage: "ready" })]);
});
window.addEventListener("beforeunload", (event) => {
  if (state.docs.some((doc) => doc.isUnsaved)) event.preventDefault();
});
