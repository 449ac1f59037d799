// Asking the HTTP API. A text or a file is sent as it is, and anything else as JSON.
export async function request(method, path, body) {
  const isRaw = typeof body === "string" || body instanceof Blob;
  try {
    return await (await fetch(path, { method, body: isRaw ? body : JSON.stringify(body) })).json();
  } catch {
    const unsaved = method === "PUT" ? ", so this was not saved" : "";
    return { ok: false, error: `The server does not answer${unsaved}. Is Roundkeeper still running?` };
  }
}

export const get = (path) => request("GET", path);
export const post = (path, body) => request("POST", path, body);
