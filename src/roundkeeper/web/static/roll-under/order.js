// The initiative order. While an opposed offer waits for its target, each row shows the chance against it.
import { AwayButton } from "../away.js";
import { Hidden } from "../creature_menu.js";
import { Bar, Count, followsTurn, Name } from "../order_parts.js";
import { open, openForm, sideClass, store } from "../store.js";
import { pick } from "../walk.js";
import { chanceOf } from "./chances.js";
import Uses from "./uses.js";

export default {
  components: { AwayButton, Bar, Count, Hidden, Name, Uses },
  mixins: [followsTurn],
  data: () => ({ store }),
  methods: {
    chanceOf,
    pick,
    open,
    openForm,
    sideClass,
    addFoe: () => openForm('add "" foe', "Add a foe"),
    effectsOf: (row) => row.effects.filter((effect) => !row.conditions.includes(effect.name)),
  },
  template: `
    <section class="order" :class="{ targeting: store.armed }" aria-label="Initiative order">
      <ol>
        <li v-for="row in store.data.order" :key="row.id" :data-id="row.id" @click="pick(row)"
            :class="[sideClass(row.side), { acting: row.acting, down: row.out, shown: row.id === store.data.panel.id,
                     picked: store.picked.includes(row.word) }]">
          <Count :row="row" :disabled="!!store.armed" />
          <Name :row="row" />
          <span class="ac">
            <b v-if="chanceOf(row.id)" class="ru-chance">{{ chanceOf(row.id) }}</b>
            <Uses v-else-if="row.uses" :left="row.usesLeft" :all="row.uses" />
          </span>
          <Bar :left="row.hp" :most="row.maxHp" />
          <span class="hp"><b>{{ row.hp }}</b><small>/{{ row.maxHp }}</small></span>
          <span v-if="row.hidden || row.out || row.effects.length || row.engaged.length" class="chips">
            <Hidden :row="row" />
            <span v-if="row.out" class="chip condition">out of the fight</span>
            <span v-for="name in row.conditions" class="chip condition">{{ name }}</span>
            <span v-for="effect in effectsOf(row)" class="chip" :title="effect.text">{{ effect.name }}</span>
            <small v-if="row.engaged.length">engaged: {{ row.engaged.join(", ") }}</small>
          </span>
        </li>
      </ol>
      <AwayButton />
      <footer>
        <button @click="openForm('add', 'Add a character')">Character <kbd>A</kbd></button>
        <button @click="addFoe">Foe</button>
        <button @click="open('Skills')">Skills</button>
      </footer>
    </section>`,
};
