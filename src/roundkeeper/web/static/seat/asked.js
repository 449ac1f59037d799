// A seat's open questions.
import { READING_MS } from "./once.js";
import { button, h, question } from "./parts.js";

const REST = "rest";

// What is typed in stands, and a slip in it stops the rest from being rolled.
async function rollRest(place, run) {
  const cards = [...place.children].filter((card) => card.id !== REST);
  const typedIn = (card) => card.querySelector("input")?.value.trim();
  for (const card of [...cards.filter(typedIn), ...cards.filter((each) => !typedIn(each))]) {
    if (card.isConnected && !(await run(`answer ${card.id} ${typedIn(card) || "roll"}`)).ok) return;
  }
}

// One that is still open stays as it is, with whatever was typed into it. If somebody else's doing changes them, they
// take no tap for a moment: the finger is on its way to what was there before.
export function drawQuestions(place, questions, run, isOwnDoing) {
  const cards = new Map(questions.map((asked) => [asked.id, () => question(asked, run)]));
  if (questions.length > 1 && questions.every((asked) => asked.dice)) {
    cards.set(REST, () => button("Roll the rest", () => rollRest(place, run)));
  }
  const gone = [...place.children].filter((card) => !cards.has(card.id));
  const added = [...cards].filter(([id]) => ![...place.children].some((card) => card.id === id));
  for (const card of gone) card.remove();
  for (const [id, make] of added) place.insertBefore(h("fieldset", { id }, make()), place.children.namedItem(REST));
  if (added.length) scrollTo(0, 0);
  if (isOwnDoing || !(added.length || gone.length)) return;
  for (const card of [...place.children].filter((each) => !each.contains(document.activeElement))) {
    card.disabled = true;
    clearTimeout(card.waking);
    card.waking = setTimeout(() => Object.assign(card, { disabled: false }), READING_MS);
  }
}
