// Confirming a text, and taking corrections back.
import { neighbour, show } from "./desk.js";
import { $ } from "./dom.js";
import { change, correct, history, state } from "./state.js";

export function reviewedDocs() {
  return state.docs.filter((doc) => doc.histories[state.view.name]?.now);
}

function travel(direction) {
  history()?.[direction]();
  change({ selection: null });
}

export function drawReview() {
  const own = history();
  if (!own) return;
  const reviewed = reviewedDocs();
  const isUnsaved = reviewed.some((doc) => doc.histories[state.view.name].isUnsaved);
  const count = `${reviewed.length} of ${state.docs.length} done`;
  $("reviewed").textContent = isUnsaved ? `${count}, not downloaded` : count;
  $("confirm").textContent = neighbour(1) ? "Confirm and next" : own.now ? "Confirmed" : "Confirm";
  $("confirm").disabled = !state.job.answer || Boolean(own.now && !neighbour(1));
  $("undo").disabled = !own.past.length;
  $("redo").disabled = !own.future.length;
  $("reset").disabled = !own.now;
}

$("confirm").onclick = () => {
  if (!history().now) correct(state.view.asItStands());
  if (!neighbour(1)) return;
  show(neighbour(1));
  scrollTo(0, 0);
  $("paper").focus({ preventScroll: true });
};
$("undo").onclick = () => travel("undo");
$("redo").onclick = () => travel("redo");
$("reset").onclick = () => correct(null);

document.addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  const isTyping = event.target.closest("input:not([type=radio], [type=range]), textarea, dialog");
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isTyping) return;
  event.preventDefault();
  travel(key === "y" || event.shiftKey ? "redo" : "undo");
});
