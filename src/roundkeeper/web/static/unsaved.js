// Nothing typed into a dialog is lost without a question.
//
// Every text field counts from its first key, and a dialog needs to say something only where that is not so:
//   data-disposable  its fields are saved already, or are not worth keeping
//   data-unsaved     it holds unsaved work that no field shows
import { shallowReactive } from "vue";
import { store } from "./store.js";

const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=file], [type=search])";
const untouched = new WeakMap(); // what each field held before its first key

export const leaving = shallowReactive({ held: null }); // what would lose the text, while the GM is asked

addEventListener("beforeinput", ({ target }) => untouched.has(target) || untouched.set(target, target.value), true);

const isUnsaved = (field) =>
  untouched.has(field) &&
  field.value.trim() &&
  field.value !== untouched.get(field) &&
  !field.closest("[data-disposable]");

function holdsUnsaved(part) {
  return (
    Boolean(part?.querySelector("[data-unsaved]")) || [...(part?.querySelectorAll(TEXT_FIELDS) ?? [])].some(isUnsaved)
  );
}

// Does the deed at once, or after asking if this part of the dialog has something to lose. Says whether it was done.
export function unlessUnsaved(part, deed) {
  leaving.held = holdsUnsaved(part) ? deed : null;
  if (!leaving.held) deed();
  return !leaving.held;
}

export function closeDialog() {
  const dialog = document.querySelector("dialog");
  return unlessUnsaved(dialog, () => {
    if (dialog?.contains(document.activeElement)) document.activeElement.blur(); // a field may save as it is left
    store.dialog = null;
  });
}

addEventListener("beforeunload", (event) => holdsUnsaved(document.querySelector("dialog")) && event.preventDefault());
