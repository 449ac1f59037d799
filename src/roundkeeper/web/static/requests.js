// Asking the HTTP API. A text or a file is sent as it is, and anything else as JSON.
import { awaited } from "./once.js";

// Under a seat's link, its key goes with every request. The GM's is in a cookie.
export const SEAT_KEY = location.pathname.match(/^\/seat\/([^/]+)\//)?.[1];
const headers = SEAT_KEY ? { Authorization: `Bearer ${SEAT_KEY}` } : {};

// A refusal also has the `status` of the response, unless none came.
async function fetched(method, path, body) {
  const isRaw = typeof body === "string" || body instanceof Blob;
  try {
    const response = await fetch(path, { method, headers, body: isRaw ? body : JSON.stringify(body) });
    return Object.assign(await response.json(), response.ok ? {} : { status: response.status });
  } catch {
    return { ok: false, error: "The server does not answer. Is Roundkeeper still running?" };
  }
}

export const request = (method, path, body) => awaited(fetched(method, path, body), method !== "GET");
export const get = (path) => request("GET", path);
export const post = (path, body) => request("POST", path, body);
