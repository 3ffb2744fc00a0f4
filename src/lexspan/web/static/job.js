// Keeps the job in step with the text, the view and its settings. When one of them changes, the job is replaced, and
// its answer goes with it. Nothing else holds an answer to draw or download, so neither can be stale.
import { call } from "./server.js";
import { change, state } from "./state.js";

const PAUSE = 120; // milliseconds, so that typing a number or stepping through texts asks only once
const REMEMBERED = 8; // answers for each text

class Job {
  answer = null;
  error = null;
  isWorking = false;
  isCancelled = false;
  instance = null; // of the server that answers
  outlined = null; // a promise, kept once the text has its outline
  began = Date.now();
  #controller = new AbortController();

  constructor(key, doc) {
    Object.assign(this, { key, doc, warnings: doc.warnings });
  }

  get signal() {
    return this.#controller.signal;
  }

  cancel() {
    this.#controller.abort();
    this.isCancelled = this.isWorking;
    this.isWorking = false;
  }

  async run(view, settings) {
    const { signal } = this;
    this.isWorking = true;
    try {
      this.outlined = this.#outline();
      await this.outlined;
      change();
      const answer = await view.answer(this, settings);
      signal.throwIfAborted();
      this.answer = answer;
    } catch (error) {
      if (signal.aborted) return;
      this.error = error;
    }
    this.isWorking = false;
    change();
  }

  async #outline() {
    const { doc, signal } = this;
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    this.instance = (await call("health", { signal })).instance;
    const outline = await this.ask("outline");
    if (!doc.isOutlined) doc.setOutline(outline);
  }

  async ask(route, settings = {}, doc = this.doc) {
    const { signal } = this;
    const question = JSON.stringify([this.instance, route, settings]);
    const body = { ...doc.request, ...settings };
    const answer = doc.answers.get(question) ?? (await call(`v1/${route}`, { body, signal }));
    if (doc === this.doc) this.warnings = [...new Set([...this.warnings, ...(answer.warnings ?? [])])];
    doc.answers.delete(question);
    doc.answers.set(question, answer);
    if (doc.answers.size > REMEMBERED) doc.answers.delete(doc.answers.keys().next().value);
    return answer;
  }
}

export function followState() {
  const { doc, view } = state;
  const settings = view.settings();
  const key = JSON.stringify([doc.serial, doc.stage, view.name, settings]);
  if (state.job?.key === key) return;
  state.job?.cancel();
  state.job = new Job(key, doc);
  state.selection = null;
  if (doc.stage !== "ready") return;
  if (settings.problem) state.job.error = new Error(settings.problem);
  else state.job.run(view, settings);
}

export function askAgain() {
  state.job.cancel();
  change({ job: null });
}

// A server that was restarted while the user was away may have another model.
export async function noticeRestart() {
  const { job } = state;
  if (!job?.answer) return;
  const health = await call("health").catch(() => null);
  if (health && health.instance !== job.instance && job === state.job) askAgain();
}
