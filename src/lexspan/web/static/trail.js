// Makes the browser's Back and Forward lead to the places where the user was. An address names a task, and holds no text.
import { placeInSight, returnTo } from "./paper.js";
import { change, state } from "./state.js";

const places = new Map(); // by the key of their entry in the browser's history
const latest = new Map(); // each task's, to which its link leads
let here = null;

function keepPlace() {
  const { task, visit, doc, picked, wayBack } = state;
  const inText = state.isInReader && doc.stage === "ready" ? placeInSight() : null;
  const place = { task, visit, doc, picked, wayBack, inText, scrollY, focused: document.activeElement };
  places.set(here, place);
  if (!visit) latest.set(task, place);
}

function restore({ task, visit = null, doc, picked = null, wayBack = null, inText, scrollY = 0, focused }) {
  const shelf = visit ?? state.own;
  const isOpen = shelf.docs.includes(doc);
  if (isOpen) shelf.doc = doc;
  change({ task, visit });
  if (isOpen) change({ picked, wayBack });
  if (isOpen && inText) returnTo(inText);
  else scrollTo(0, scrollY);
  const again = focused?.isConnected ? focused : document.getElementById(focused?.id);
  again?.focus({ preventScroll: true });
}

// To be called before the page goes somewhere from which Back should return.
export function leavePlace(address = location.hash) {
  keepPlace();
  here = Math.random();
  history.pushState(here, "", address);
  if (state.wayBack) change({ wayBack: null }); // as Back now leads here
}

export function followAddress(taskNames) {
  const arrive = () => {
    const task = taskNames.find((name) => name === location.hash.slice(1).split("/")[0]) ?? null;
    here = history.state ?? Math.random();
    if (!places.has(here)) history.replaceState(here, "", task ? `#${task}` : location.pathname);
    restore(places.get(here) ?? latest.get(task) ?? { task });
  };
  history.scrollRestoration = "manual";
  window.addEventListener("popstate", () => {
    keepPlace();
    arrive();
  });
  arrive();
}
