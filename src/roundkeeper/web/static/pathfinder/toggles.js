// The panel's ticks lapse with the attack, the turn or the encounter that they were meant for.
import { watch } from "vue";
import { store } from "../store.js";
import { afterUse, outlasting, spanEnded } from "../ticks.js";

export const nextBlow = (panel) =>
  panel?.groups.flatMap((group) => group.offers).find((offer) => offer.label === "Next blow");

function lapse(now, was) {
  if (!was || store.isSeat) return; // a seat is not told the commands, and its page keeps count by itself
  const span = spanEnded(was, now);
  const played = now.log.filter((entry) => entry.depth > (was.log.at(-1)?.depth ?? 0));
  const situation = { running: now.running, hasBlowsLeft: Boolean(nextBlow(now.panel)) };
  const left = (row) => {
    const said = played
      .filter(({ command }) => command.replace(/^force /, "").startsWith(`${row.word} `))
      .flatMap(({ command }) => command.split(" "));
    const ticked = afterUse(store.toggles[row.id], said, situation);
    return span ? outlasting(span, ticked) : ticked;
  };
  const rows = now.title === was.title ? now.order.filter((row) => Object.hasOwn(store.toggles, row.id)) : [];
  store.toggles = Object.fromEntries(rows.map((row) => [row.id, left(row)]));
}

watch(() => store.data, lapse);
