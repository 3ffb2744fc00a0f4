// Goes to a place in the text, and keeps the way back.
import { $ } from "./dom.js";
import { focusAt, reveal } from "./paper.js";
import { change, state } from "./state.js";
import { leavePlace } from "./trail.js";

// The span is picked, so that it stands out and can be copied. `from` is the offset of a link that led there.
export function goTo(span, { from, keepsFocus = false } = {}) {
  const { doc } = state;
  const wayBack = from === undefined ? null : (doc.citationOf({ start: from, end: from + 1 }) ?? "where you were");
  $("definition").hidePopover(); // first, so that the way back leads to its term
  leavePlace();
  getSelection().removeAllRanges();
  change({ picked: span, wayBack });
  reveal(span);
  if (!keepsFocus) focusAt(span.start);
}

// A task's place is gone to at each change until the marks have come, as they and their notices move the text.
export function arrive() {
  const { visit, job } = state;
  if (!visit?.at) return;
  state.picked = visit.at;
  reveal(visit.at, { onlyIfHidden: true });
  if (!job.isWorking) visit.at = null;
}
