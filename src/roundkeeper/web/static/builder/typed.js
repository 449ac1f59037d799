// A field that is being typed in is not saved yet. One marked `data-saves-as-typed` is, at the first pause.
import { draft } from "./draft.js";

const PAUSE_MS = 700;
let pause = null;

function begun({ target: field }) {
  if (!("_value" in field) || !field.matches("textarea, input:not([type=checkbox], [type=radio])")) return;
  clearTimeout(pause);
  const savesAsTyped = field.matches("[data-saves-as-typed]");
  draft.typing = savesAsTyped ? "Saving…" : "This field is saved when you leave it.";
  if (savesAsTyped) pause = setTimeout(() => field.dispatchEvent(new Event("change")), PAUSE_MS);
}

// The browser sends no change for a field that is back at the text it had when it got the focus.
function left({ target: field }) {
  if (draft.typing && field.matches?.("[data-saves-as-typed]")) field.dispatchEvent(new Event("change"));
  done();
}

function done() {
  clearTimeout(pause);
  draft.typing = "";
}

addEventListener("input", begun, true);
addEventListener("change", done, true);
addEventListener("focusout", left, true);
