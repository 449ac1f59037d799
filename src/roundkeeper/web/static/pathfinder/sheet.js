// A stat block with today's numbers, and the GM's quick rulings on that creature.
import Chips from "./chips.js";
import { creatureMenu } from "./gm_menus.js";
import Lore from "./lore.js";
import Dropdown from "../dropdown.js";
import { Num } from "../parts.js";
import { openForm, openRule, run, store } from "../store.js";
import { sendTyped } from "../typing.js";

const MARKS = { automated: "", printed: "", partly: "partly by hand", reminder: "by hand" };

export const Rulings = {
  components: { Dropdown },
  data: () => ({ store, amount: "", rounds: "" }),
  computed: { sheet: () => store.data.sheet, menu: () => creatureMenu(store.data.sheet) },
  methods: {
    openForm,
    change(verb) {
      if (this.amount.trim()) sendTyped(this, "amount", (amount) => run(`${verb} ${this.sheet.word} ${amount}`));
    },
    impose(event) {
      const span = this.rounds ? ` ${this.rounds} rounds` : "";
      run(`condition ${this.sheet.word} ${event.target.value}${span}`);
      event.target.value = this.rounds = "";
      event.target.blur();
    },
  },
  template: `
    <form class="rulings" @submit.prevent="change('damage')">
      <b class="who">{{ sheet.name }}</b>
      <input v-model="amount" class="amount" placeholder="7 fire" :aria-label="'Amount for ' + sheet.name">
      <button class="small">Damage</button>
      <button type="button" class="small" @click="change('heal')">Heal</button>
      <input v-model="rounds" class="rounds" inputmode="numeric" placeholder="rounds" aria-label="Rounds that the condition lasts">
      <select aria-label="Give a condition" @change="impose">
        <option value="">Condition</option>
        <option v-for="name in sheet.conditions">{{ name }}</option>
      </select>
      <button type="button" class="small" @click="openForm('bonus ' + sheet.word, 'Give a bonus')">Bonus…</button>
      <Dropdown class="creature-menu" :groups="menu" :label="'More for ' + sheet.name">⋯</Dropdown>
    </form>`,
};

export const Sheet = {
  components: { Chips, Lore, Num },
  data: () => ({ store, MARKS }),
  computed: {
    sheet: () => store.data.sheet,
    feats() {
      return this.sheet.abilities.filter((ability) => ability.kind === "feat");
    },
    magic() {
      return this.sheet.abilities.filter((ability) => ["quality", "item"].includes(ability.kind));
    },
    brief() {
      return this.sheet.abilities.filter((ability) => ability.kind === "ability" && ability.detail.length <= 40);
    },
    long() {
      return this.sheet.abilities.filter((ability) => ability.kind === "ability" && ability.detail.length > 40);
    },
  },
  methods: { run, openForm, openRule },
  template: `
    <article class="sheet" aria-label="Stat block" tabindex="0">
      <header><h2>{{ sheet.name }}</h2><span class="quiet">{{ sheet.heading }}</span>
        <button v-if="store.data.lore" class="small recall" @click="run('knowledge ' + sheet.word)">What do they know?</button></header>
      <Lore />
      <ul v-if="sheet.problems.length" class="problems"><li v-for="problem in sheet.problems">Not understood: {{ problem }}</li></ul>
      <div class="tiles">
        <span><small>hp of {{ sheet.hp.most }}</small><Num :text="sheet.hp.text" :parts="sheet.hp.parts" /></span>
        <span v-for="tile in sheet.tiles"><small>{{ tile.label }}</small><Num :text="tile.text" :parts="tile.parts" /></span>
      </div>
      <div v-if="sheet.chips.length" class="chips"><Chips :chips="sheet.chips" :owner="sheet.word" /></div>
      <p v-for="chip in sheet.chips.filter((chip) => chip.kind !== 'condition' && chip.tip)" class="reminder"><b>{{ chip.text }}</b> {{ chip.tip }}</p>
      <p v-for="line in sheet.attacks"><b>{{ line.label }}</b>
        <span v-for="attack in line.attacks" class="item"><Num :text="attack.text" :parts="attack.parts" /></span></p>
      <p v-for="(listed, label) in { Abilities: brief, Feats: feats, Magic: magic }" v-show="listed.length"><b>{{ label }}</b>
        <span v-for="ability in listed" class="item"><a href="#" @click.prevent="openRule(ability.name)">{{ ability.name }}</a>{{ ability.detail && " (" + ability.detail + ")" }}<mark v-if="MARKS[ability.status]">{{ MARKS[ability.status] }}</mark></span></p>
      <p v-for="ability in long"><b class="special">{{ ability.name }}</b><mark v-if="MARKS[ability.status]">{{ MARKS[ability.status] }}</mark> {{ ability.detail }}</p>
      <p v-for="(numbers, label) in { Scores: sheet.scores, Skills: sheet.skills }" v-show="numbers.length"><b>{{ label }}</b>
        <span v-for="number in numbers" class="item">{{ number.label }}&nbsp;<Num :text="number.text" :parts="number.parts" /></span></p>
      <p v-for="[label, text] in sheet.facts"><b>{{ label }}</b> {{ text }}</p>
      <details v-if="sheet.text"><summary>As printed</summary><pre>{{ sheet.text }}</pre></details>
      <p><b>Abilities and items</b> <button class="small" @click="openForm('grant ' + sheet.word, 'Give ' + sheet.name + ' an ability or an item')">Give…</button>{{ " " }}
        <button class="small" @click="openForm('revoke ' + sheet.word, 'Take something from ' + sheet.name)">Take away…</button>{{ " " }}
        <button class="small" @click="run('refresh')">Read homebrew again</button></p>
      <footer>
        <button class="small" @click="run((sheet.hidden ? 'reveal ' : 'hide ') + sheet.word)">{{ sheet.hidden ? "Reveal to the players" : "Hide from the players" }}</button>
        <button v-if="sheet.onPaper" class="small" @click="openForm('update ' + sheet.word, 'Totals of ' + sheet.name)">Change its totals…</button>
        <button class="small" @click="run('remove ' + sheet.word)">Remove from the table</button>
      </footer>
    </article>`,
};
