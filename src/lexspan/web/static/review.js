// Confirming a text, and taking corrections back.
import { neighbour, show } from "./texts.js";
import { $, isTyping } from "./dom.js";
import { change, correct, history, state } from "./state.js";

export function correctedDocs() {
  return state.docs.filter((doc) => doc.histories[state.view.name]?.now);
}

function travel(direction) {
  history()[direction]();
  change({ selection: null });
}

export function drawReview() {
  $("review").hidden = !state.isCorrecting;
  if (!state.isCorrecting) return;
  const own = history();
  const histories = correctedDocs().map((doc) => doc.histories[state.view.name]);
  const count = `${histories.filter(({ isConfirmed }) => isConfirmed).length} of ${state.docs.length} confirmed`;
  $("reviewed").textContent = histories.some(({ isUnsaved }) => isUnsaved) ? `${count}, not downloaded` : count;
  $("confirm").textContent = neighbour(1) ? "Confirm and next" : own.isConfirmed ? "Confirmed" : "Confirm";
  $("confirm").disabled = !state.job.answer || (own.isConfirmed && !neighbour(1));
  $("undo").disabled = !own.past.length;
  $("redo").disabled = !own.future.length;
  $("reset").disabled = !own.isTouched;
}

$("confirm").onclick = () => {
  if (!history().isConfirmed) correct(state.view.asItStands(), null, { isConfirmed: true });
  if (!neighbour(1)) return;
  show(neighbour(1));
  $("paper").focus({ preventScroll: true });
};
$("undo").onclick = () => travel("undo");
$("redo").onclick = () => travel("redo");
$("reset").onclick = () => travel("reset");

document.addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (!state.isInReader || !state.isCorrecting || isTyping()) return;
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  event.preventDefault();
  travel(key === "y" || event.shiftKey ? "redo" : "undo");
});
