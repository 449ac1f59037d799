// What the last roll came to, and what is left to decide: a reroll, an effect, or where a rest's points go.
import { run, store } from "../store.js";
import { STATS, actor } from "./choices.js";

const EFFECTS = { minor: "a minor effect", major: "a major effect", intrusion: "a free intrusion" };

const Recovery = {
  data: () => ({ STATS, shares: {} }),
  computed: {
    actor,
    // Somebody else's rest, or a reroll, starts the division afresh.
    rest: () => `${actor().id} ${actor().recovery}`,
    left() {
      return STATS.reduce((left, stat) => left - (this.shares[stat] || 0), this.actor.recovery);
    },
  },
  watch: {
    rest: {
      immediate: true,
      // Each point goes to the emptiest pool, which is also the quickest way back up the damage track.
      handler() {
        const { pools, max_pools, recovery } = this.actor;
        const shares = { might: 0, speed: 0, intellect: 0 };
        const level = (stat) => pools[stat] + shares[stat];
        for (let point = 0; point < recovery; point++) {
          const [emptiest] = STATS.filter((stat) => level(stat) < max_pools[stat]).sort((a, b) => level(a) - level(b));
          if (emptiest) shares[emptiest]++;
        }
        this.shares = shares;
      },
    },
  },
  methods: {
    divide() {
      run(`${this.actor.id} recover ${STATS.map((stat) => `${stat} ${this.shares[stat] || 0}`).join(" ")}`);
    },
  },
  template: `
    <form class="aftermath" @submit.prevent="divide">
      <b>Divide {{ actor.recovery }}</b>
      <label v-for="stat in STATS" class="stat">{{ stat }}
        <input v-model.number="shares[stat]" class="amount" type="number" min="0" :max="actor.max_pools[stat] - actor.pools[stat]"></label>
      <button class="primary small" :disabled="left < 0">Recover</button>
      <small v-if="left">{{ left > 0 ? left + " unused" : -left + " too many" }}</small>
    </form>`,
};

export const Aftermath = {
  components: { Recovery },
  data: () => ({ EFFECTS }),
  computed: { actor, panel: () => store.data.panel },
  methods: { run },
  template: `
    <Recovery v-if="actor.recovery" />
    <div v-if="panel.verdict || panel.follow_ups.length" class="aftermath" role="status">
      <template v-if="panel.verdict">
        <b class="die" :class="panel.verdict.success ? 'good' : 'bad'">{{ panel.verdict.face }}</b>
        <b>{{ panel.verdict.text }}{{ panel.verdict.effect ? ", and " + EFFECTS[panel.verdict.effect] : "" }}</b>
      </template>
      <small v-if="panel.unspent.length">Still to spend: {{ panel.unspent.map((size) => EFFECTS[size]).join(", ") }}</small>
      <button v-for="offer in panel.follow_ups" class="offer" @click="run(offer.command)">{{ offer.label }} <small>{{ offer.detail }}</small></button>
    </div>`,
};
