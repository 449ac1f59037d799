// What a seat is shown of its character and of the table.
import { quoted, run, store } from "../store.js";
import { sendTyped } from "../typing.js";

const LINES_SHOWN = 25;

const Conditions = {
  props: { names: Array },
  template: `<span v-if="names.length" class="chips"><span v-for="name in names" class="chip condition">{{ name }}</span></span>`,
};

export const Figures = {
  components: { Conditions },
  computed: {
    sheet: () => store.data.sheet,
    creature: () => store.data.creatures[store.data.sheet.id],
  },
  template: `
    <section id="numbers" class="card" :aria-label="'The numbers of ' + creature.name">
      <dl class="figures"><div v-for="(value, label) in sheet.numbers"><dt>{{ label }}</dt><dd>{{ value }}</dd></div></dl>
      <Conditions :names="creature.conditions" />
      <span v-if="sheet.facts.Effects?.length" class="chips"><span v-for="name in sheet.facts.Effects" class="chip">{{ name }}</span></span>
    </section>`,
};

export const Facts = {
  computed: {
    name: () => store.data.creatures[store.data.sheet.id].name,
    facts: () => Object.entries(store.data.sheet.facts).filter(([label, items]) => items.length && label !== "Effects"),
  },
  template: `
    <section v-if="facts.length" id="facts" class="card">
      <h2>{{ name }}'s sheet</h2>
      <p v-for="[label, items] in facts"><b>{{ label }}:</b> {{ items.join(", ") }}</p>
    </section>`,
};

export const Order = {
  components: { Conditions },
  computed: {
    rows: () => store.data.order.map((id) => ({ ...store.data.creatures[id], id, acting: id === store.data.turn })),
  },
  methods: { kind: (row) => (row.side === "party" ? "party" : "foes") },
  template: `
    <section id="order" class="card">
      <h2>At the table</h2>
      <ol>
        <li v-for="row in rows" :key="row.id" :class="[kind(row), { acting: row.acting }]">
          <b><i class="side" :class="kind(row)" role="img" :aria-label="row.side === 'party' ? 'party' : 'not of the party'"></i>{{ row.name }}</b>
          <mark v-if="row.acting">acting</mark>
          <Conditions :names="row.conditions" />
          <span class="health">{{ row.health }}</span>
        </li>
      </ol>
    </section>`,
};

export const Log = {
  computed: { lines: () => store.data.log.slice(-LINES_SHOWN).reverse() },
  template: `
    <section id="log" class="card">
      <h2>What happened, newest first</h2>
      <ol><li v-for="line in lines" :class="line.tone">{{ line.text }}</li></ol>
    </section>`,
};

export const Typing = {
  data: () => ({ words: "" }),
  methods: {
    submit() {
      if (this.words.trim()) sendTyped(this, "words", (words) => run(`${quoted(store.data.sheet.id)} ${words}`));
    },
  },
  template: `
    <details id="typing">
      <summary class="quiet">Type a command instead</summary>
      <form @submit.prevent="submit">
        <input v-model="words" aria-label="A command" placeholder="check stealth take-10" autocomplete="off" autocapitalize="none">
        <button>Do it</button>
      </form>
    </details>`,
};
