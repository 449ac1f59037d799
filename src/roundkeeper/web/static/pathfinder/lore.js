// "What do I know about it?" on a foe's stat block: the party's check, and the facts to give out.
import { run, store } from "../store.js";

const RARITIES = ["common", "usual", "rare"];

export default {
  data: () => ({ RARITIES }),
  computed: { lore: () => store.data.lore },
  methods: {
    check: (rarity = "") => run(`knowledge ${store.data.sheet.word} ${rarity}`),
    tell: (number) => run(`tell-fact ${store.data.sheet.word} ${number}`),
  },
  template: `
    <details v-if="lore?.knowers.length" class="lore" open>
      <summary><b>{{ lore.skill }}, DC {{ lore.dc }}</b>
        <span v-for="knower in lore.knowers" class="item" :class="{ quiet: !knower.facts }">{{ knower.name }} {{ knower.total }}: {{ knower.verdict }}</span></summary>
      <div class="choices">
        <button v-for="(fact, at) in lore.facts" class="small fact" :class="{ told: fact.told }" title="Tell the players" @click="tell(at + 1)">{{ fact.told ? "✓ " : "" }}{{ fact.text }}</button>
      </div>
      <div class="choices"><span class="quiet">Click a fact to tell it. Its kind is</span>
        <button v-for="rarity in RARITIES" class="small toggle" :aria-pressed="rarity === lore.rarity" @click="check(rarity)">{{ rarity }}</button>
      </div>
    </details>`,
};
