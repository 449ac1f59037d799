// The initiative order, and its paper twin for printing.
import Chips from "./chips.js";
import { odds, RowOdds } from "./odds.js";
import { attack, isOpenTo } from "./quick_attack.js";
import { Bar, Count, followsTurn, Name } from "../order_parts.js";
import { open, openForm, run, sideClass, store } from "../store.js";
import { pick } from "../walk.js";

const signed = (number) => (number >= 0 ? `+${number}` : `${number}`);

export const Order = {
  components: { Bar, Chips, Count, Name, RowOdds },
  mixins: [followsTurn],
  data: () => ({ store }),
  computed: {
    odds: () => odds.value,
    aftermath: () => !store.data.running && store.data.order.some((row) => row.dead || row.down),
    targeting: () => Boolean(store.step?.choices.some((choice) => choice.creature)),
  },
  methods: {
    attack,
    isOpenTo,
    pick,
    run,
    open,
    openForm,
    sideClass,
  },
  template: `
    <section class="order" :class="{ targeting, fighting: store.data.running }" aria-label="Initiative order">
      <ol>
        <li v-for="row in store.data.order" :key="row.id" :data-id="row.id" @click="pick(row)"
            v-memo="[row, row.id === store.data.sheet?.id, store.picked, targeting, odds[row.id], !store.armed && isOpenTo(row) && store.data.panel.name]"
            :class="[sideClass(row.side), { acting: row.acting, down: row.down, dead: row.dead,
                     shown: row.id === store.data.sheet?.id, picked: store.picked.includes(row.word) }]">
          <Count :row="row" :disabled="targeting" />
          <Name :row="row" />
          <RowOdds v-if="odds[row.id]" :odds="odds[row.id]" />
          <span v-else class="ac" title="AC, touch, flat-footed">
            <small>AC</small> {{ row.ac.normal }}<small>/{{ row.ac.touch }}/{{ row.ac.flat_footed }}</small>
          </span>
          <Bar :left="row.hp" :most="row.max_hp" />
          <span class="hp"><b>{{ row.hp }}</b><small>/{{ row.max_hp }}</small></span>
          <button v-if="!store.armed && isOpenTo(row)" class="strike" :aria-label="store.data.panel.name + ' attacks ' + row.name"
                  :title="store.data.panel.name + ' attacks it: a full attack if it can, or else with its first weapon that reaches'"
                  @click.stop="attack(row)">⚔&#xFE0E;</button>
          <span v-if="row.chips.length || row.offers.length || row.temp_hp || row.nonlethal" class="chips">
            <span v-if="row.temp_hp" class="chip effect">+{{ row.temp_hp }} temp</span>
            <span v-if="row.nonlethal" class="chip condition">{{ row.nonlethal }} nonlethal</span>
            <Chips :chips="row.chips.filter((chip) => chip.text !== 'temporary hit points')" />
            <button v-for="offer in row.offers" class="small primary" @click.stop="run(offer.command)">{{ offer.label }}</button>
          </span>
        </li>
      </ol>
      <footer v-if="aftermath">
        <button class="primary" @click="open('Rewards')">XP and loot…</button>
        <button :disabled="!store.data.order.some((row) => row.dead)" @click="run('remove dead')">Remove the dead</button>
      </footer>
      <footer>
        <button @click="open('AddCreatures')">Add creatures <kbd>A</kbd></button>
        <button @click="openForm('add', 'Add a character on paper')">On paper…</button>
      </footer>
    </section>`,
};

export const Tracker = {
  data: () => ({ store }),
  methods: { signed },
  template: `
    <table class="tracker">
      <caption>{{ store.data.title }}<template v-if="store.data.running">, round {{ store.data.round }}</template></caption>
      <thead><tr><th>Init</th><th>Creature</th><th>AC/T/FF</th><th>F/R/W</th><th>CMD</th><th>HP</th>
        <th class="blank">Damage</th><th class="blank">Conditions</th></tr></thead>
      <tr v-for="row in store.data.order.filter((row) => !row.dead)">
        <td>{{ row.acting ? "▶ " : "" }}{{ row.initiative }}</td>
        <th>{{ row.name }}</th>
        <td>{{ row.ac.normal }}/{{ row.ac.touch }}/{{ row.ac.flat_footed }}</td>
        <td>{{ signed(row.saves.fort) }}/{{ signed(row.saves.ref) }}/{{ signed(row.saves.will) }}</td>
        <td>{{ row.cmd ?? "—" }}</td>
        <td>{{ row.hp }}/{{ row.max_hp }}</td>
        <td></td>
        <td class="notes">{{ row.chips.map((chip) => chip.text + (chip.left ? " (" + chip.left + ")" : "")).join(", ") }}</td>
      </tr>
    </table>`,
};
