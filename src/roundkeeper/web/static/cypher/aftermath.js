// What the last roll came to, and what is left to decide: a reroll or an effect.
import { store } from "../store.js";
import { panel } from "./choices.js";
import { Offers } from "./offers.js";

const EFFECTS = { minor: "a minor effect", major: "a major effect", intrusion: "a free intrusion" };

export const Aftermath = {
  components: { Offers },
  data: () => ({ EFFECTS }),
  computed: { panel, face: () => panel().verdict?.face },
  watch: {
    face: {
      flush: "post",
      handler(face) {
        if (face && store.isSeat) this.$el.scrollIntoView({ block: "nearest" });
      },
    },
  },
  template: `
    <div v-if="panel.verdict || panel.follow_ups.length" class="aftermath" role="status">
      <template v-if="panel.verdict">
        <b class="die" :class="{ good: panel.verdict.success, bad: panel.verdict.success === false }">{{ panel.verdict.face }}</b>
        <b>{{ panel.verdict.text }}{{ panel.verdict.effect ? ", and " + EFFECTS[panel.verdict.effect] : "" }}</b>
      </template>
      <small v-if="panel.unspent.length">Still to spend: {{ panel.unspent.map((size) => EFFECTS[size]).join(", ") }}</small>
      <Offers :offers="panel.follow_ups" />
    </div>`,
};
