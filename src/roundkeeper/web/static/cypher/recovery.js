// Where the points from a rest go.
import { run } from "../store.js";
import { panel, STATS } from "./choices.js";

export default {
  data: () => ({ STATS, shares: {} }),
  computed: {
    panel,
    // Somebody else's rest, or a reroll, starts the division afresh.
    rest: () => JSON.stringify([panel().id, panel().recovery, panel().pools]),
    left: ({ shares }) => STATS.reduce((left, stat) => left - shares[stat], panel().recovery),
  },
  watch: {
    rest: {
      immediate: true,
      // Each point goes to the emptiest pool, which is also the quickest way back up the damage track.
      handler() {
        this.shares = { might: 0, speed: 0, intellect: 0 };
        for (let point = 0; point < panel().recovery; point++) {
          const [emptiest] = STATS.filter(this.hasRoom).sort((a, b) => this.level(a) - this.level(b));
          if (emptiest) this.shares[emptiest]++;
        }
      },
    },
  },
  mounted() {
    this.$el.scrollIntoView({ block: "nearest" });
  },
  methods: {
    level(stat) {
      return panel().pools[stat] + this.shares[stat];
    },
    hasRoom(stat) {
      return this.level(stat) < panel().max_pools[stat];
    },
    // With none left to place, the point comes from the pool that was getting most.
    add(stat) {
      const [richest] = STATS.filter((each) => each !== stat).sort((a, b) => this.shares[b] - this.shares[a]);
      if (!this.left) this.shares[richest]--;
      this.shares[stat]++;
    },
    divide() {
      run(`${panel().id} recover ${STATS.map((stat) => `${stat} ${this.shares[stat]}`).join(" ")}`);
    },
  },
  template: `
    <div class="aftermath recovery" role="group" aria-label="Points from the rest">
      <b>Place {{ panel.recovery }} from the rest</b>
      <span v-for="stat in STATS" class="stepper">
        <span class="stat">{{ stat }} <small>{{ level(stat) }}/{{ panel.max_pools[stat] }}</small></span>
        <button class="small" data-repeats="always" :aria-label="'Less ' + stat" :disabled="!shares[stat]" @click="shares[stat]--">−</button>
        <b>{{ shares[stat] }}</b>
        <button class="small" data-repeats="always" :aria-label="'More ' + stat" :disabled="!hasRoom(stat) || shares[stat] === panel.recovery"
                @click="add(stat)">+</button>
      </span>
      <button class="primary small" @click="divide">Recover</button>
      <small v-if="left">{{ left }} would be lost</small>
    </div>`,
};
