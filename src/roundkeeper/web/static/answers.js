// Answering the open questions, with what has been typed into their fields or the command bar.
import { reactive } from "vue";
import { awaited } from "./once.js";
import { run, store } from "./store.js";
import { sendTyped } from "./typing.js";

export const typed = reactive({}); // by question
export const bar = reactive({ text: "", question: "" }); // and the question that was on show as the text was begun
const DICE_IN_BAR = /^(?:answer\s+)?((?:=|total\s|[-+]?\d).*)/i;
const onTheirWay = new Map(); // each question's latest answer, until its reply

// What is entered while the field's last answer is on its way is for the question that comes next.
export async function answer(id, value) {
  const ahead = onTheirWay.get(id);
  const mine = ahead ? awaited(ahead.then((reply) => answerNext(reply, value))) : run(`answer ${id} ${value}`);
  onTheirWay.set(id, mine);
  const reply = await mine;
  if (onTheirWay.get(id) === mine) onTheirWay.delete(id);
  return reply;
}

function answerNext(reply, value) {
  return reply.ok && reply.questions.length ? answer(reply.questions[0].id, value) : reply;
}

// Dice in the command bar are for the first question whose own field is blank. They go there, if it is one of these.
export function takeFromBar(ids) {
  const open = store.data.questions.map(({ id }) => id).filter((id) => !onTheirWay.has(id));
  const [, dice] = bar.text.trim().match(DICE_IN_BAR) ?? [];
  const id = open.find((each) => !typed[each]?.trim());
  const isStillWanted = !bar.question || open.includes(bar.question);
  if (dice && isStillWanted && ids.includes(id)) [typed[id], bar.text] = [dice, ""];
}

// Those on show that are still blank get this value, once the others have got what was typed.
export async function answerRest(value) {
  let open = store.data.questions.map(({ id }) => id).filter((id) => !onTheirWay.has(id));
  let reply = { ok: true };
  takeFromBar(open);
  for (const id of open.filter((each) => typed[each]?.trim())) {
    if (!open.includes(id)) continue;
    reply = await sendTyped(typed, id, (text) => answer(id, text));
    if (!reply.ok) return reply;
    open = open.filter((each) => reply.questions.some((question) => question.id === each));
  }
  return open.length ? run(`answer ${open.join(",")} ${value}`) : reply;
}
