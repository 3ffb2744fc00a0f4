// The frame around the tasks: it shows one of them, and hands it the files and texts that the user brings.
//
// A task has a `name`, which is its address. It is given its section to `mount` once, is told to `show` itself whenever
// it comes into sight, and can `open` files and perhaps `paste` a text.
import { $, element, isTyping } from "./dom.js";
import { isSheet } from "./files.js";
import { change, onChange, state } from "./state.js";
import { followAddress, leavePlace } from "./trail.js";
import { VIEWS } from "./views.js";

const tasks = new Map();
const sections = new Map([
  [null, $("start-screen")],
  ["read", $("reader")],
]);
let inSight = null; // the section

function draw() {
  const section = state.visit ? $("reader") : sections.get(state.task);
  let title = "lexspan";
  for (const link of $("tasks").children) {
    link.ariaCurrent = link.hash === `#${state.task}` ? "page" : null;
    if (link.ariaCurrent) title = `${link.textContent} · lexspan`;
  }
  document.title = title;
  if (section === inSight) return;
  inSight = section;
  for (const each of sections.values()) each.hidden = each !== section;
  if (!state.visit) tasks.get(state.task)?.show();
}

// The task that is to take what the user brings. On the start screen, the likeliest one is opened.
function receiver(likeliest) {
  const name = state.task ?? (tasks.has(likeliest) ? likeliest : "read");
  if (state.visit || !state.task) {
    leavePlace(`#${name}`);
    change({ task: name, visit: null });
  }
  return tasks.get(name);
}

function open(files) {
  if (files.length) receiver(files.every(isSheet) ? "requests" : "read").open(files);
}

export function chooseFiles() {
  $("file").click();
}

// A task's empty screen. Each example has a `name`, and can `open` itself.
export function invitation({ title, words, examples = [] }, ...more) {
  const choose = element("button", { type: "button", className: "primary", onclick: chooseFiles }, "Choose files");
  const hint = element("span", { className: "faint" }, "or drop them anywhere on this page");
  const tries = examples.map(({ name, open }) => {
    return element("button", { type: "button", className: "quiet", onclick: () => open() }, name);
  });
  return element(
    "div",
    { className: "invitation sheet" },
    element("h2", {}, title),
    element("p", { className: "faint" }, words),
    element("div", { className: "dropzone" }, choose, hint),
    ...more,
    tries.length && element("div", { className: "examples row faint" }, "Try an example:", ...tries),
  );
}

// Shows one of a task's `docs` in the reader, with the marks of a `layer`, and perhaps `at` a span. The link that leads
// `back` has these words. `panel(doc)` gives what the task adds beside the text.
export function openInReader({ docs, doc, layer, at = null, back, panel }) {
  leavePlace(`#${state.task}/text`);
  change({ visit: { docs, doc, view: VIEWS[layer], at, back, panel } });
  if (!at) scrollTo(0, 0);
  $("paper").focus({ preventScroll: true });
}

export function start(all) {
  for (const task of all) {
    if (!sections.has(task.name)) sections.set(task.name, element("section", { className: "task", hidden: true }));
    $("screens").append(sections.get(task.name));
    tasks.set(task.name, task);
  }
  for (const task of all) task.mount(sections.get(task.name));
  followAddress([...tasks.keys()]);
}

onChange(draw);

$("file").onchange = () => {
  open([...$("file").files]);
  $("file").value = "";
};
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop" && !$("dialog").open) open([...event.dataTransfer.files]);
  });
}
document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  if (text.trim() && !isTyping() && !state.visit) receiver("read").paste?.(text.toWellFormed());
});
