// Each foe's odds while a step asks for a target. They are asked for after the repaint, a foe at a time.
import { shallowRef, watch } from "vue";
import { Num } from "../parts.js";
import { ask, store } from "../store.js";

const MOST_FOR_A_SEAT = 8; // each counts against its allowance of requests

export const odds = shallowRef({}); // by creature
export const chanceOf = (id) => odds.value[id]?.chance.text;

async function fetchOdds(step, _, onCleanup) {
  odds.value = {};
  if (!step?.command || store.data.game !== "pathfinder" || (store.isSeat && !store.data.has_odds)) return;
  let isStale = false;
  onCleanup(() => {
    isStale = true;
  });
  const likely = step.choices.filter((choice) => choice.creature && !choice.aside);
  for (const { creature, value } of likely.slice(0, store.isSeat ? MOST_FOR_A_SEAT : Infinity)) {
    const answer = await ask(
      "odds",
      step.command.replace("{}", () => value),
    );
    if (isStale) return;
    odds.value = { ...odds.value, [creature]: answer };
  }
}

watch(() => store.step, fetchOdds);

export const RowOdds = {
  components: { Num },
  props: { odds: Object },
  template: `
    <span class="odds" :class="{ barred: odds.objection }" :title="odds.objection">
      <Num v-bind="odds.chance" :title="odds.objection || 'The chance to succeed'" />
      <Num v-if="odds.damage" v-bind="odds.damage" class="damage" :title="odds.objection || 'Expected damage'" />
    </span>`,
};
