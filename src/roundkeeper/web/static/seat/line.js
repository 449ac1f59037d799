// The line to the server: plain requests, so that it works where websockets do not.
const headers = { Authorization: `Bearer ${location.pathname.split("/")[2]}` };
const PATIENCE_MS = 25000;
const SETTLE_MS = 120; // so that a burst of commands costs one repaint, and the GM's own comes first
const RETRY_MS = 1500;
const NOT_OPEN = "This seat is not open just now. If the GM has another campaign open, it comes back by itself.";
const NO_LINE = "No connection to the GM's computer. This page comes back by itself once the GM is sharing again.";
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Calls `show` with each new state, and `trouble` with words, or with nothing once all is well again. Trouble's second
// value says that the table is gone. Only a seat that was revoked stops trying.
export async function follow(show, trouble) {
  let version = "";
  let poll = null;
  const wake = () => document.hidden || poll?.abort("woken");
  addEventListener("online", wake);
  document.addEventListener("visibilitychange", wake);
  for (;;) {
    poll = new AbortController();
    const timer = setTimeout(() => poll.abort(), PATIENCE_MS);
    try {
      const reply = await fetch(`/api/state?after=${version}`, { headers, signal: poll.signal });
      if (reply.status === 401) {
        const { closed, error } = await reply.json();
        trouble(closed ? error : NOT_OPEN, true);
        if (closed) return;
        version = "";
        await pause(RETRY_MS);
        continue;
      }
      if (!reply.ok) throw new Error(reply.statusText);
      const state = await reply.json();
      version = state.version;
      trouble("");
      await show(state);
      await pause(SETTLE_MS);
    } catch {
      version = "";
      if (poll.signal.reason !== "woken") {
        trouble(NO_LINE);
        await pause(RETRY_MS);
      }
    } finally {
      clearTimeout(timer);
    }
  }
}

const request = (path, body) =>
  fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal: AbortSignal.timeout(PATIENCE_MS) });

// For what changes nothing. Null if no answer came.
export const post = (path, body) =>
  request(path, body)
    .then((reply) => (reply.ok ? reply.json() : null))
    .catch(() => null);

let last = null;

// A second try after no answer came carries the first one's id, so it acts once.
export async function send(command) {
  const isRepeat = last?.command === command && !last.answered;
  if (!isRepeat) last = { command, id: crypto.getRandomValues(new Uint32Array(3)).join("-") };
  const sent = last;
  try {
    const response = await request("/api/commands", { command, request_id: sent.id });
    const reply = await response.json();
    sent.answered = true;
    return response.status === 401 && !reply.closed ? { ok: false, error: NOT_OPEN } : reply;
  } catch {
    return { ok: false, error: "No answer came. Try it again: it will not happen twice." };
  }
}
