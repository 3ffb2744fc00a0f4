// Calls the server, and puts each failure into words.
import { element, inquire } from "./dom.js";

let token = "";
let asking = null; // for the token. All the requests that were refused wait for the one answer.

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

async function askForToken() {
  let problem = token ? "That token is wrong. Check it, and try again." : "This server needs its token.";
  for (;;) {
    const input = element("input", { type: "password", ariaLabel: "Token", autocomplete: "off", required: true });
    const words = element("p", {}, problem);
    if (!(await inquire("What is the token?", "Use token", words, input))) {
      throw new Error("This server needs its token.");
    }
    const [stray] = input.value.trim().match(/[^ -~]/u) ?? [];
    if (!stray) return (token = input.value.trim());
    problem = `No token has the character ${stray} in it. Was it copied along by mistake?`;
  }
}

// A file's bytes are sent as they are, and any other body as JSON. The answer is read `as` "json" or "blob".
export async function call(path, { body, signal, as = "json" } = {}) {
  const sentToken = token;
  const request = { signal, headers: token ? { Authorization: `Bearer ${token}` } : {} };
  if (body !== undefined) {
    const isFile = body instanceof ArrayBuffer;
    request.headers["Content-Type"] = isFile ? "application/octet-stream" : "application/json";
    Object.assign(request, { method: "POST", body: isFile ? body : JSON.stringify(body) });
  }
  const response = await fetch(path, request).catch(() => null);
  const answer = await response?.[response.ok ? as : "json"]().catch(() => null);
  signal?.throwIfAborted();
  if (!response || (response.ok && !answer))
    throw new Error("The server did not answer. Is lexspan serve still running?");
  if (response.ok) return answer;
  const { status } = response;
  if (status !== 401) throw new Refusal(answer?.detail ?? `The server failed, with status ${status}.`, status);
  if (token === sentToken) await (asking ??= askForToken().finally(() => (asking = null)));
  return call(path, { body, signal, as });
}
