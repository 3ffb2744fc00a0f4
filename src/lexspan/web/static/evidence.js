// The view of evidence: the labels that apply, and the words that support each.
import { $ } from "./dom.js";
import { findingsIn, marking } from "./marking.js";
import { overlap } from "./offsets.js";
import { call } from "./server.js";
import { change } from "./state.js";

let model = null; // what /v1/labels said, and the instance of the server that said it
let threshold = null; // the model's own, until it is moved

// This request is never aborted, as the server loads the model for it and would have to start over.
export async function loadModel(instance) {
  instance ??= (await call("health")).instance;
  if (model?.instance === instance) return model;
  const loaded = await call("v1/labels");
  if (model?.instance === instance) return model;
  model = { ...loaded, instance };
  const options = model.labels.map((label) => new Option(label, label));
  $("label").replaceChildren(...(model.suggests ? [new Option("Any label", "")] : []), ...options);
  threshold = null;
  $("threshold").value = model.threshold;
  change();
  return model;
}

// A fast model marks a label's best passage even if that is too faint for its own threshold. A lower one keeps that mark.
async function soughtIn(job, label, threshold) {
  const ask = async (least) => findingsIn(job.doc, await job.ask("highlight", { label, threshold: least }));
  const [found] = await ask(threshold);
  if (threshold === null || threshold > model.threshold) return [found];
  const [usual] = await ask(null);
  const lost = usual.spans.filter((span) => !found.spans.some((other) => overlap(span, other)));
  return [{ ...found, spans: [...found.spans, ...lost].sort((one, other) => one.start - other.start) }];
}

export const evidence = {
  ...marking,
  name: "highlight",
  title: "Evidence",
  doing: "Looking for evidence",
  noun: "label",
  nothing: "No label applies",
  caveat: "This sorts texts, and gives no legal advice. It can miss danger, and replaces no reading by a person.",

  settings: () => ({ label: $("label").value, threshold }),

  async answer(job, { label, threshold }) {
    await loadModel(job.instance);
    job.signal.throwIfAborted();
    const suggestions = model.suggests ? await job.ask("highlight", { threshold }) : null;
    const sought = label ? await soughtIn(job, label, threshold) : [];
    const suggested = suggestions ? findingsIn(job.doc, suggestions) : [];
    const { labels, urgent, suggests } = model;
    return { suggested, sought, labels, urgent, isOnlySought: !suggests, reasons: suggestions?.reasons };
  },

  // A threshold changes suggestions, and never a person's marks.
  drawSettings(history) {
    $("label").disabled = !model;
    $("threshold").disabled = !model || Boolean(history.now);
  },
};

$("threshold").oninput = () => (threshold = $("threshold").valueAsNumber);
