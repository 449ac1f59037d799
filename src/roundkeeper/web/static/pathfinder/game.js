// Pathfinder's share of the GM screen. Every game's game.js gives these keys.
import { nextTick } from "vue";
import Clock from "../clock.js";
import { focusOn } from "../focus.js";
import { currentTab, open, openForm, run, showTab, store } from "../store.js";
import AddCreatures from "./add_creatures.js";
import CueCards from "./cue_cards.js";
import Encounters from "./encounters.js";
import { build, TABLE_MENU } from "./gm_menus.js";
import BattleMap from "./map.js";
import { Order, Tracker } from "./order.js";
import { chanceOf } from "./odds.js";
import Panel from "./panel.js";
import PrepareSpells from "./prepare_spells.js";
import Rewards, { xpAtStake } from "./rewards.js";
import { Rulings, Sheet } from "./sheet.js";
import Surprise from "./surprise.js";
import Traps from "./traps.js";
import "./toggles.js";

async function switchTab() {
  showTab(currentTab() === "map" ? "sheet" : "map");
  await nextTick();
  focusOn(".canvas svg", ".sheet");
}

const Turn = {
  components: { Clock },
  computed: { data: () => store.data },
  methods: { open, run },
  template: `
    <Clock v-if="!data.running" />
    <strong v-else class="round">{{ data.round ? "Round " + data.round : "Surprise round" }}</strong>
    <template v-if="data.running">
      <button class="primary" data-repeats="in-runs" @click="run('next')">Next turn <kbd>N</kbd></button>
      <button @click="run('end')">End</button>
    </template>
    <template v-else>
      <button class="primary" :disabled="!data.order.length" @click="run('start')">Start <kbd>N</kbd></button>
      <button :disabled="!data.order.length" @click="open('Surprise')">Surprise…</button>
      <button @click="open('Encounters')">Encounters <kbd>E</kbd></button>
    </template>
    <button v-if="data.traps.length" @click="open('Traps')">Traps</button>`,
};

const Main = {
  components: { BattleMap, Panel, Rulings, Sheet },
  data: () => ({ store }),
  computed: { tab: currentTab },
  methods: { build, open, openForm, showTab },
  template: `
    <main v-if="store.data.panel">
      <Panel />
      <section class="lower">
        <nav class="tabs" aria-label="Stat block or map">
          <button :aria-pressed="tab === 'sheet'" @click="showTab('sheet')">Stat block</button>
          <button :aria-pressed="tab === 'map'" @click="showTab('map')">Map <kbd>M</kbd></button>
          <Rulings />
        </nav>
        <Sheet v-if="tab === 'sheet'" />
        <BattleMap v-else />
      </section>
    </main>
    <main v-else class="empty">
      <h2>The table is empty</h2>
      <p>Pick from the starter bestiary, or paste a stat block from any Pathfinder 1e book or site. A player's character needs only its AC and hit points.</p>
      <p><button class="primary" @click="open('AddCreatures')">Add creatures <kbd>A</kbd></button>
        <button @click="openForm('add', 'Add a character on paper')">Add a character on paper</button>
        <button @click="build">Build a character</button>
        <button @click="open('Games')">Another game, or a demo</button></p>
    </main>`,
};

export default {
  Turn, // in the top bar
  Order, // the left column, of class "order"
  Main, // the middle, a <main>
  Prompts: CueCards, // above the questions, if the game has any
  Printed: Tracker, // all that shows on paper, of class "tracker"
  dialogs: { AddCreatures, Encounters, PrepareSpells, Rewards, Surprise, Traps },
  chanceOf, // beside a creature that a step offers, by its id
  isWide: () => store.wide && currentTab() === "map",
  atStake: xpAtStake, // sentences for the question before the table is cleared, given whether the party leaves too
  keys: {
    n: () => run(store.data.running ? "next" : "start"),
    a: () => open("AddCreatures"),
    e: () => open("Encounters"),
    m: switchTab,
    f: () => focusOn(".panel .find"),
  },
  menu: TABLE_MENU,
};
