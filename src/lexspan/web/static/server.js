// Calls the server, and puts each failure into words.

let token = "";

export class TokenError extends Error {}

export function useToken(typed) {
  token = typed.trim();
}

function authorization() {
  const [stray] = token.match(/[^ -~]/u) ?? [];
  if (stray) throw new TokenError(`No token has the character ${stray} in it. Was it copied along by mistake?`);
  return token ? { Authorization: `Bearer ${token}` } : {};
}

// A file's bytes are sent as they are, and any other body as JSON.
export async function call(path, { body, signal } = {}) {
  const request = { signal, headers: authorization() };
  if (body !== undefined) {
    const isFile = body instanceof ArrayBuffer;
    request.headers["Content-Type"] = isFile ? "application/octet-stream" : "application/json";
    Object.assign(request, { method: "POST", body: isFile ? body : JSON.stringify(body) });
  }
  const response = await fetch(path, request).catch(() => null);
  const answer = await response?.json().catch(() => null);
  signal?.throwIfAborted();
  if (!response || (response.ok && !answer))
    throw new Error("The server did not answer. Is lexspan serve still running?");
  if (response.ok) return answer;
  if (response.status === 401) {
    throw new TokenError(token ? "That token is wrong. Check it, and try again." : "This server needs its token.");
  }
  throw new Error(answer?.detail ?? `The server failed, with status ${response.status}.`);
}
