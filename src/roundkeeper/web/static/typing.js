// What is being typed belongs to the typist: neither a repaint nor a reply overwrites it.

// Vue writes a `:value` into its field at every repaint. From the first key until the edit is done, the field declines.
// Vue keeps such a value in `_value`; a `v-model` has none, and follows the typing by itself.
function hold({ target: field }) {
  const isBoundText = "_value" in field && field.matches("textarea, input:not([type=checkbox], [type=radio])");
  if (!isBoundText || field !== document.activeElement || Object.hasOwn(field, "value")) return;
  const { get } = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(field), "value");
  Object.defineProperty(field, "value", { get, set() {}, configurable: true });
}

const release = ({ target }) => target instanceof Element && delete target.value;

addEventListener("input", hold, true);
addEventListener("change", release, true);
addEventListener("focusout", release, true);

// Sends `holder[key]` and empties it at once, for the next entry. If it is refused it comes back, unless that has begun.
export async function sendTyped(holder, key, send) {
  const text = holder[key];
  holder[key] = "";
  const reply = await send(text);
  if (!reply.ok && !holder[key]) holder[key] = text;
  return reply;
}
