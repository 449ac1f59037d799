// A character's sheet on the screen, with all that is not a task; and every character's sheet on paper.
import { openForm, quoted, run, store } from "../store.js";
import { sendTyped } from "../typing.js";
import { panel, STATS } from "./choices.js";
import { Upkeep } from "./offers.js";

const ADDITIONS = {
  weapon: "Weapon",
  skill: "Skill",
  ability: "Ability",
  asset: "Tool",
  grant: "Trait",
  armor: "Armor",
};

const Harm = {
  data: () => ({ store, STATS, amount: "", pool: "", kind: "" }),
  methods: {
    async apply(verb, ...more) {
      const send = (amount) => run([verb, panel().id, amount, this.pool, ...more].filter(Boolean).join(" "));
      if ((await sendTyped(this, "amount", send)).ok) Object.assign(this, { pool: "", kind: "" });
    },
    damage() {
      if (this.amount) this.apply("damage", this.kind && quoted(this.kind));
    },
  },
  template: `
    <form class="rulings" @submit.prevent="damage">
      <input v-model="amount" class="amount" type="number" min="1" placeholder="Points" aria-label="Amount of damage or healing">
      <select v-model="pool" aria-label="The pool"><option value="">Any pool</option><option v-for="stat in STATS" :value="stat">{{ stat }}</option></select>
      <select v-model="kind" aria-label="The kind of damage"><option value="">Any kind</option><option v-for="each in store.data.kinds">{{ each }}</option></select>
      <button class="small" :disabled="!amount">Damage</button>
      <button type="button" class="small" :disabled="!amount" @click="apply('heal')">Heal</button>
    </form>`,
};

export const Sheet = {
  components: { Harm, Upkeep },
  data: () => ({ STATS, ADDITIONS }),
  computed: {
    row: () => store.data.order.find((row) => row.id === panel().id),
    sheet: ({ row }) => row.sheet,
  },
  methods: { openForm },
  template: `
    <section class="lower" aria-label="The character's sheet"><div class="sheet">
      <Upkeep />
      <div class="row"><h3>Harm</h3><div><Harm /></div></div>
      <div class="row"><h3>Add</h3><div>
        <button v-for="(label, verb) in ADDITIONS" class="offer" @click="openForm(verb + ' ' + row.id, label)">{{ label }}…</button>
        <button v-if="Object.keys(sheet.sections).length" class="offer" @click="openForm('drop ' + row.id, 'Strike from the sheet')">Strike off…</button>
      </div></div>
      <div class="tiles">
        <span v-for="stat in STATS">{{ sheet.edge[stat] }}<small class="stat">{{ stat }} Edge</small></span>
        <span>{{ sheet.effort }}<small>Effort</small></span>
        <span>{{ sheet.brownie_points }}<small>Brownie points</small></span>
        <span>{{ sheet.xp }}<small>XP</small></span>
      </div>
      <p class="quiet">{{ sheet.identity }}</p>
      <p><b>Armor</b> {{ row.armor }}</p>
      <p v-for="(items, heading) in sheet.sections"><b>{{ heading }}</b>
        <span v-for="item in items" class="item">{{ item.name }}<small v-if="item.detail"> ({{ item.detail }})</small></span></p>
    </div></section>`,
};

export const Paper = {
  data: () => ({ STATS }),
  computed: { characters: () => store.data.order.filter((row) => row.sheet).map((row) => ({ ...row, ...row.sheet })) },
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
