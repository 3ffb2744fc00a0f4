// The reader's open texts: typing one, stepping through them, and closing them.
import { Doc, nameApart } from "./doc.js";
import { $, counted, fill, mayLoseCorrections } from "./dom.js";
import { change, state } from "./state.js";

let typed = 0;

export function show(doc) {
  state.shelf.doc = doc;
  if (state.visit) state.visit.at = null;
  change();
  scrollTo(0, 0);
}

// A blank text is dropped as soon as another is shown.
function setOwn(docs, doc) {
  Object.assign(state.own, { doc, docs: docs.filter((each) => each === doc || !each.isBlank) });
  change();
}

export function add(docs) {
  nameApart(docs, state.own.docs);
  setOwn([...state.own.docs, ...docs], docs[0]);
  if (state.doc === docs[0]) scrollTo(0, 0);
}

export function replace(old, docs) {
  const { own } = state;
  nameApart(
    docs,
    own.docs.filter((doc) => doc !== old),
  );
  setOwn(
    own.docs.flatMap((doc) => (doc === old ? docs : [doc])),
    own.doc === old ? docs[0] : own.doc,
  );
}

// Corrections hold only for the words that they were made on, so a text that has any stays open beside its new form.
export function redo(old, doc) {
  if (old.isCorrected) add([doc]);
  else replace(old, [doc]);
}

export function newText(text = "") {
  return new Doc({ name: `Text ${++typed}`, text, isTyped: true });
}

export function neighbour(step) {
  return state.docs[state.docs.indexOf(state.doc) + step];
}

function edit() {
  const { doc } = state;
  redo(doc, doc.isCorrected ? newText(doc.text) : new Doc({ name: doc.name, text: doc.text, isTyped: true }));
  $("text").focus();
}

async function close() {
  const { doc } = state;
  if (doc.isUnsaved && !(await mayLoseCorrections("Close", doc.name))) return;
  if (state.reading?.doc === doc) state.reading.controller.abort();
  for (const history of Object.values(doc.histories)) history.discard();
  const other = neighbour(1) ?? neighbour(-1) ?? newText();
  setOwn(
    [...new Set([...state.docs, other])].filter((each) => each !== doc),
    other,
  );
}

function titleOf(doc) {
  const history = doc.histories[state.view.name];
  const sign = history?.isConfirmed ? "✓ " : history?.now ? "✎ " : "";
  const about = { typing: "not shown yet", waiting: "being read", unread: "not read" }[doc.stage];
  return [sign + doc.name, about ?? (doc.file ? "" : doc.opening)].filter(Boolean).join(" · ");
}

export function drawTexts() {
  const { doc, docs } = state;
  fill($("texts"), [docs], () => docs.map((each) => new Option(titleOf(each))));
  for (const [at, option] of Array.from($("texts").options).entries()) {
    const title = titleOf(docs[at]);
    if (option.textContent !== title) option.textContent = title;
  }
  $("texts").selectedIndex = docs.indexOf(doc);
  $("head").hidden = docs.length === 1 && doc.stage === "typing";
  $("position").textContent = `${docs.indexOf(doc) + 1} of ${counted(docs.length, "text")}`;
  for (const id of ["previous", "next", "position"]) $(id).hidden = docs.length === 1;
  $("previous").disabled = !neighbour(-1);
  $("next").disabled = !neighbour(1);
  $("edit").hidden = !doc.isTyped || doc.stage !== "ready";
  const draft = doc.stage === "typing" ? doc.text : "";
  if ($("text").value !== draft) $("text").value = draft;
}

$("text").oninput = () => (state.doc.text = $("text").value);
$("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("composer").requestSubmit();
};
$("composer").onsubmit = (event) => {
  event.preventDefault();
  const { doc } = state;
  if (doc.isBlank) return $("text").focus();
  Object.assign(doc, { stage: "ready", text: doc.text.toWellFormed() });
  show(doc);
  $("paper").focus({ preventScroll: true });
};
$("new-text").onclick = () => {
  if (!state.doc.isBlank) add([newText()]);
  $("text").focus();
};
$("edit").onclick = edit;
$("close").onclick = close;
$("previous").onclick = () => show(neighbour(-1));
$("next").onclick = () => show(neighbour(1));
$("texts").onchange = () => show(state.docs[$("texts").selectedIndex]);
