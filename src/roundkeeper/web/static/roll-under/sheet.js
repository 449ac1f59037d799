// A creature's figures and effects with the GM's quick rulings, and the characters' sheets on paper.
import { CreatureMenu } from "../creature_menu.js";
import { Num } from "../parts.js";
import { quoted, run, store } from "../store.js";
import { sendTyped } from "../typing.js";

const FORMS = {
  "Level and scores…": "set",
  "A timed condition…": "condition",
  "A bonus…": "bonus",
  "A check…": "check",
  "Engage with…": "engage",
  "Part from…": "part",
  "Give back its uses…": "refresh",
};

export const Sheet = {
  components: { CreatureMenu, Num },
  data: () => ({ store, FORMS, amount: "" }),
  computed: {
    panel: () => store.data.panel,
    row: () => store.data.order.find((row) => row.id === store.data.panel.id),
  },
  methods: {
    run,
    change(verb) {
      if (this.amount.trim()) sendTyped(this, "amount", (amount) => run(`${verb} ${this.panel.word} ${amount}`));
    },
    end({ name }) {
      run(`clear ${this.panel.word} ${quoted(name)}`);
    },
    impose(event) {
      run(`condition ${this.panel.word} ${event.target.value}`);
      event.target.value = "";
      event.target.blur();
    },
  },
  template: `
    <section class="lower ru-lower">
      <nav class="tabs">
        <span class="quiet">{{ panel.sheet.subtitle }}</span>
        <form class="rulings" @submit.prevent="change('damage')">
          <input v-model="amount" class="amount" placeholder="7" :aria-label="'Amount for ' + row.name">
          <button class="small">Damage</button>
          <button type="button" class="small" @click="change('heal')">Heal</button>
          <select aria-label="Give a condition" @change="impose">
            <option value="">Condition</option>
            <option v-for="(summary, name) in store.data.conditions" :title="summary">{{ name }}</option>
          </select>
          <CreatureMenu :row="row" :forms="FORMS" />
        </form>
      </nav>
      <div class="sheet">
        <div class="tiles">
          <template v-for="(value, label) in panel.sheet.figures">
            <span v-if="label !== 'Chance'"><small>{{ label }}</small>
              <Num v-if="label === 'Armor'" v-bind="panel.armor" />
              <span v-else-if="label === 'Hit points'">{{ row.hp }}<small>/{{ value }}</small></span>
              <span v-else>{{ value }}<small v-if="label === 'Damage' && panel.damageBonus.parts.length"> (<Num v-bind="panel.damageBonus" />)</small></span>
            </span>
          </template>
        </div>
        <p v-for="effect in row.effects"><b>{{ effect.name }}</b> {{ effect.text }} <small>{{ effect.lasts }}</small>
          <button class="small ru-end" :aria-label="'End ' + effect.name" @click="end(effect)">×</button></p>
      </div>
    </section>`,
};

export const Printed = {
  data: () => ({ store }),
  template: `
    <div class="ru-paper">
      <article v-for="sheet in store.data.sheets">
        <h1>{{ sheet.name }}</h1>
        <p>{{ sheet.subtitle }}</p>
        <table class="tracker">
          <thead><tr><th v-for="(value, label) in sheet.figures">{{ label }}</th><th>Uses</th><th class="blank">Wounds</th></tr></thead>
          <tr><td v-for="value in sheet.figures">{{ value }}</td><td>{{ "☐ ".repeat(sheet.uses) || "none" }}</td><td></td></tr>
        </table>
        <table class="tracker">
          <thead><tr><th>Skill</th><th>Cost</th><th>Tags</th><th>Effect</th></tr></thead>
          <tr v-for="skill in sheet.skills"><th>{{ skill.name }}</th><td>{{ skill.cost }}</td>
            <td>{{ skill.tags.join(", ") }}</td><td><i>{{ skill.notes }}</i> {{ skill.effect }} {{ skill.criticals }}</td></tr>
        </table>
        <p>Roll a d20 at or under the core stat: easy +4, moderate +2, hard −2, extreme −4. A 1 always succeeds; a 20 always fails.</p>
        <p v-if="sheet.later.length">Still to learn: {{ sheet.later.join(", ") }}.</p>
      </article>
    </div>`,
};
