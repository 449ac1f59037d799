// Each foe's odds while an attack, a maneuver or a spell is armed. They are asked for after the repaint, a foe at a time.
import { shallowRef, watch } from "vue";
import { Num } from "../parts.js";
import { ask, store, withToggles } from "../store.js";

export const odds = shallowRef({}); // by creature

async function fetchOdds(_, __, onCleanup) {
  odds.value = {};
  const panel = store.data?.panel;
  if (!["target", "targets", "area"].includes(store.armed?.needs) || store.data.game !== "pathfinder" || !panel) return;
  let stale = false;
  onCleanup(() => (stale = true));
  const command = withToggles(store.armed);
  for (const row of store.data.order.filter((row) => row.side !== panel.side && !row.dead)) {
    const answer = await ask("odds", command.replace("{}", () => row.word));
    if (stale) return;
    odds.value = { ...odds.value, [row.id]: answer };
  }
}

watch(() => [store.armed, store.toggles, store.data], fetchOdds);

export const RowOdds = {
  components: { Num },
  props: { odds: Object },
  template: `
    <span class="odds" :class="{ barred: odds.objection }" :title="odds.objection">
      <Num v-bind="odds.chance" :title="odds.objection || 'The chance to succeed'" />
      <Num v-if="odds.damage" v-bind="odds.damage" class="damage" :title="odds.objection || 'Expected damage'" />
    </span>`,
};
