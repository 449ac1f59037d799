// A character's sheet on the screen, with all that is not a task; and every character's sheet on paper.
import { openForm, run, store } from "../store.js";
import { sendTyped } from "../typing.js";
import { STATS, actor } from "./choices.js";

const ADVANCES = { pools: "4 pool points", edge: "1 Edge", effort: "1 Effort", skill: "A skill" };
const ADDITIONS = { weapon: "Weapon", skill: "Skill", ability: "Ability", asset: "Asset", grant: "Trait" };

export const Sheet = {
  data: () => ({ STATS, ADVANCES, ADDITIONS, amount: "" }),
  computed: { actor, panel: () => store.data.panel },
  methods: {
    run,
    openForm,
    apply(verb) {
      sendTyped(this, "amount", (amount) => run(`${verb} ${this.actor.id} ${amount}`));
    },
    advance: (kind) => (kind === "effort" ? run : openForm)(`${actor().id} advance ${kind}`),
  },
  template: `
    <section class="lower" aria-label="The character's sheet"><div class="sheet">
      <header>
        <span class="quiet gap">{{ actor.identity }}</span>
        <form class="rulings" @submit.prevent="amount && apply('damage')">
          <input v-model.trim="amount" placeholder="5, or 5 fire" aria-label="Amount of damage or healing">
          <button class="small" :disabled="!amount">Damage</button>
          <button type="button" class="small" :disabled="!amount" @click="apply('heal')">Heal</button>
        </form>
      </header>
      <div class="tiles">
        <span v-for="stat in STATS">{{ actor.edge[stat] }}<small class="stat">{{ stat }} Edge</small></span>
        <span>{{ actor.effort }}<small>Effort</small></span>
        <span>{{ actor.brownie_points }}<small>Brownie points</small></span>
        <span>{{ actor.xp }}<small>XP</small></span>
      </div>
      <div v-for="(offers, heading) in { Use: panel.abilities, Rest: panel.rests }" v-show="offers.length" class="row"><h3>{{ heading }}</h3><div>
        <button v-for="offer in offers" class="offer" @click="run(offer.command)">{{ offer.label }} <small>{{ offer.detail }}</small></button>
      </div></div>
      <div class="row"><h3>Brownie</h3><div>
        <button class="offer" @click="run('intrude ' + actor.id + ' accept')">Intrusion <small>+1</small></button>
        <button class="offer" :disabled="!actor.brownie_points" @click="run('intrude ' + actor.id + ' refuse')">Refuse it <small>−1</small></button>
        <button v-for="other in panel.helpers" class="offer" @click="run('nominate ' + actor.id + ' shares ' + other.id)">
          Nominated <small>with {{ other.name }}</small></button>
      </div></div>
      <div v-if="panel.advances.length" class="row"><h3>For 4 XP</h3><div>
        <button v-for="kind in panel.advances" class="offer" @click="advance(kind)">{{ ADVANCES[kind] }}</button>
      </div></div>
      <p><b>Armor</b> {{ actor.armor }}</p>
      <p v-for="(items, heading) in actor.sections"><b>{{ heading }}</b>
        <span v-for="item in items" class="item">{{ item.name }}<small v-if="item.detail"> ({{ item.detail }})</small></span></p>
      <div class="row"><h3>Add</h3><div>
        <button v-for="(label, verb) in ADDITIONS" class="offer" @click="openForm(verb + ' ' + actor.id, label)">{{ label }}…</button>
        <small v-if="!Object.keys(actor.weapons).length" class="further">A phone attacks only with a weapon on the sheet.</small>
      </div></div>
    </div></section>`,
};

export const Paper = {
  data: () => ({ STATS }),
  computed: { characters: () => store.data.order.filter((row) => row.pools) },
  template: `
    <div class="tracker cypher">
      <article v-for="row in characters">
        <h2>{{ row.name }}</h2>
        <p>{{ row.identity }}</p>
        <table>
          <tr><th></th><th v-for="stat in STATS" class="stat">{{ stat }}</th></tr>
          <tr><th>Pool</th><td v-for="stat in STATS">{{ row.max_pools[stat] }}</td></tr>
          <tr><th>Edge</th><td v-for="stat in STATS">{{ row.edge[stat] }}</td></tr>
          <tr><th>Now</th><td v-for="stat in STATS">{{ row.pools[stat] < row.max_pools[stat] ? row.pools[stat] : "" }}</td></tr>
        </table>
        <p><b>Effort</b> {{ row.effort }} · <b>Armor</b> {{ row.armor }} · <b>Brownie points</b> {{ row.brownie_points }} · <b>XP</b> {{ row.xp }}
          · <b>Rests</b> (d6+{{ row.tier }}) <span v-for="rest in 4">{{ rest <= row.rests_used ? "☒" : "☐" }}</span></p>
        <p v-for="(items, heading) in row.sections"><b>{{ heading }}</b>
          <span v-for="item in items" class="item">{{ item.name }}{{ item.detail && " (" + item.detail + ")" }}</span></p>
      </article>
    </div>`,
};
