// Everybody at the table. A tap on a character opens its panel, and one on an opponent aims at it.
import { AwayButton } from "../away.js";
import { CreatureMenu, Hidden } from "../creature_menu.js";
import { Bar, followsTurn, Name } from "../order_parts.js";
import { openForm, store } from "../store.js";
import { pick } from "../walk.js";
import { chosen, foe, mode, STATS, setMode } from "./choices.js";

const FORMS = {
  "Damage…": "damage",
  "Heal…": "heal",
  "A timed effect…": "condition",
  "End an effect…": "clear",
  "Change the figures…": "set",
};

const Gauge = {
  components: { Bar },
  props: { label: String, left: Number, most: Number },
  template: `
    <span class="gauge" :class="{ empty: !left }">
      <small>{{ label }}</small><span><b>{{ left }}</b><small>/{{ most }}</small></span>
      <Bar :left="left" :most="most" />
    </span>`,
};

export default {
  components: { AwayButton, CreatureMenu, Gauge, Hidden, Name },
  mixins: [followsTurn],
  data: () => ({ store, STATS, FORMS }),
  methods: {
    openForm,
    addOpponent: () => openForm('add "" level', "Add an opponent"),
    isAimedAt: (row) => ["attack", "defend"].includes(mode()) && row.id === foe().id,
    pick(row) {
      if (row.sheet || store.armed) {
        pick(row);
      } else if (store.data.panel) {
        chosen.foe = row.id;
        if (mode() !== "defend") setMode("attack");
      }
    },
  },
  template: `
    <section class="order cypher" aria-label="Initiative order">
      <ol>
        <li v-for="row in store.data.order" :key="row.id" :data-id="row.id" @click="pick(row)"
            :class="[row.side, { acting: row.acting, down: row.out, dead: row.out, shown: row.id === store.data.panel?.id, opposed: isAimedAt(row) }]">
          <Name :row="row" />
          <template v-if="row.sheet">
            <span class="aside"><small>{{ row.sheet.brownie_points }} brownie</small><CreatureMenu :row="row" :forms="FORMS" /></span>
            <Gauge v-for="stat in STATS" :label="stat === 'intellect' ? 'int' : stat" :title="stat" :left="row.sheet.pools[stat]" :most="row.sheet.max_pools[stat]" />
          </template>
          <template v-else>
            <span class="aside"><small>level</small> <b>{{ row.threat.level }}</b><CreatureMenu :row="row" :forms="FORMS" /></span>
            <Gauge class="health" :label="'damage ' + row.threat.damage + ' · Armor ' + row.armor" :left="row.threat.health" :most="row.threat.max_health" />
          </template>
          <span v-if="row.hidden || row.notes.length" class="chips">
            <Hidden :row="row" />
            <span v-for="note in row.notes" class="chip" :class="{ condition: note === row.sheet?.track }">{{ note }}</span>
          </span>
        </li>
      </ol>
      <AwayButton />
      <footer>
        <button @click="openForm('add', 'Add a character')">Add a character</button>
        <button @click="addOpponent">Opponent <kbd>A</kbd></button>
      </footer>
    </section>`,
};
