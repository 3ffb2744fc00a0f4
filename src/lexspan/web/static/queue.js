// Works through a task's texts or files in the background. It can be stopped, and goes on where it left off.
import { element, say } from "./dom.js";

const REDRAW = 250; // milliseconds between two redraws, however fast the answers come
const RETRY = 1000; // milliseconds before a busy server is asked again

async function waitIfBusy(error) {
  if (error.status !== 429) throw error;
  await new Promise((resolve) => setTimeout(resolve, RETRY));
}

export class Queue {
  error = null; // that stopped it
  #controller = null;
  #isStopped = false;
  #timer = null;
  #parts;

  // `next()` gives an item that waits, `work(item, signal)` ends its wait, and `redraw()` shows that.
  constructor(parts) {
    this.#parts = parts;
  }

  get isWorking() {
    return Boolean(this.#controller);
  }

  async start() {
    if (this.isWorking) return;
    const { next, work, redraw } = this.#parts;
    const controller = (this.#controller = new AbortController());
    this.error = null;
    this.#isStopped = false;
    redraw();
    try {
      for (let item = next(); item && !controller.signal.aborted; item = next()) {
        await work(item, controller.signal).catch(waitIfBusy);
        this.#redrawSoon();
      }
    } catch (error) {
      if (!controller.signal.aborted) this.error = error;
    }
    if (this.#controller === controller) this.#controller = null;
    redraw();
  }

  stop() {
    this.#controller?.abort();
    this.#controller = null;
    this.#isStopped = true;
    this.#parts.redraw();
  }

  #redrawSoon() {
    this.#timer ??= setTimeout(() => {
      this.#timer = null;
      this.#parts.redraw();
    }, REDRAW);
  }

  // Gives the line that shows its progress, and the function that redraws the line.
  progressLine() {
    const status = element("span", { role: "status" });
    const bar = element("progress", { ariaLabel: "Progress" });
    const count = element("span", { className: "faint" });
    const button = element("button", { className: "quiet" });
    button.onclick = () => (this.isWorking ? this.stop() : this.start());
    const draw = ({ done, total, working, finished }) => {
      const isUnfinished = done < total;
      const halted = this.error?.message ?? (this.#isStopped ? "Stopped." : "");
      say(status, isUnfinished ? (this.isWorking ? working : halted) : finished);
      status.classList.toggle("failed", isUnfinished && Boolean(this.error));
      Object.assign(bar, { max: total || 1, value: done });
      count.textContent = `${done.toLocaleString("en")} of ${total.toLocaleString("en")}`;
      button.textContent = this.isWorking ? "Stop" : "Go on";
      for (const part of [bar, count, button]) part.hidden = !isUnfinished;
    };
    return [element("div", { className: "row progress-line" }, status, bar, count, button), draw];
  }
}

// Whether the server refused this text or file, or failed on it. Any other failure would meet the next one too.
export function isRefusal(error) {
  return [413, 422, 500].includes(error.status);
}
