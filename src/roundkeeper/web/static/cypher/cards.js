// A card for each level of Effort. A tap on one rolls.
import { Num } from "../parts.js";
import { ask, run, store } from "../store.js";
import { deed, forgetApproach, noteTry, panel } from "./choices.js";

export default {
  components: { Num },
  data: () => ({ odds: { cards: [], error: "", asks_gm: false }, answered: "" }),
  computed: {
    question: () => ({ data: store.data, who: panel().id, deed: deed() }),
    isStale: ({ answered }) => answered !== `${panel().id} ${deed()}`,
    trouble: ({ odds }) => odds.error || odds.cards[0]?.obstacle,
  },
  watch: {
    question: {
      immediate: true,
      async handler(question) {
        const odds = await ask("cards", question.who, question.deed);
        if (question !== this.question || !odds) return;
        Object.assign(this, { odds, answered: `${question.who} ${question.deed}` });
      },
    },
  },
  methods: {
    async roll(card) {
      if (this.isStale) return;
      noteTry();
      if ((await run(card.command)).ok) forgetApproach();
    },
  },
  template: `
    <div class="efforts" :aria-busy="isStale">
      <div v-for="card in odds.cards" :key="card.effort" class="effort" :class="{ barred: card.obstacle }" :data-effort="card.effort">
        <button class="roll" :title="card.obstacle" @click="roll(card)">
          <span>{{ card.effort ? "Effort " + card.effort : "No Effort" }}</span>
          <b>{{ card.headline }}</b>
          <span>{{ card.caption }}</span>
        </button>
        <p v-for="line in card.lines"><small>{{ line.label }}</small> <Num :text="line.text" :parts="line.parts" /></p>
        <p v-if="card.warning" class="problems">⚠ {{ card.warning }}</p>
      </div>
    </div>
    <p v-if="odds.asks_gm" class="asks-gm">Part of this is the GM's to say, so a tap on a card asks the GM to allow it.</p>
    <p v-if="trouble" class="quiet">{{ trouble }}</p>`,
};
