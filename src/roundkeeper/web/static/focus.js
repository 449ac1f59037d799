// Where the keyboard's focus goes, and how it comes back.
import { nextTick, watch } from "vue";
import { store } from "./store.js";
import { isOnMap } from "./walk.js";

const find = (selector) => document.querySelector(selector);
const isLost = () => document.activeElement === document.body;

// Focuses the first of the selectors that finds something.
export function focusOn(...selectors) {
  selectors.map(find).find(Boolean)?.focus();
}

// For what takes the focus while it is open: a dialog, or the questions.
export const returnsFocus = {
  created() {
    this.opener = document.activeElement;
  },
  unmounted() {
    if (isLost()) this.opener?.focus({ preventScroll: true });
  },
};

// In a closed list an arrow or a letter would choose at once, and here many a choice runs a command.
export function openList(event) {
  const chooses = /^(Arrow.*|Home|End|Page.*|\S)$/.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
  if (!chooses || !event.target.matches("select") || !event.target.showPicker) return;
  event.preventDefault();
  event.target.showPicker();
}

// An action begun by keyboard hands the focus to where its target is picked, and gets it back afterwards.
let begunAt = null;

async function followAim(step) {
  if (step && !begunAt && !document.activeElement.matches(".offer:focus-visible")) return;
  if (step && !begunAt) begunAt = document.activeElement;
  await nextTick();
  if (step) {
    if (!document.activeElement.matches(".steps input")) focusOn(...(isOnMap(step) ? [".canvas svg"] : []), ".steps .offer", ".steps button");
  } else {
    if (isLost() || document.activeElement.closest(".order, .canvas")) begunAt?.focus();
    begunAt = null;
  }
}

watch(() => store.step && store.picks, () => followAim(store.step));
