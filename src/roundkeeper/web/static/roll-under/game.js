// The roll-under game's share of the GM screen.
import { CLEARING_MENU } from "../clearing.js";
import { open, openForm, run, store } from "../store.js";
import Turn from "../turn.js";
import { chanceOf } from "./chances.js";
import Order from "./order.js";
import Panel from "./panel.js";
import Paste from "./paste.js";
import { Printed, Sheet } from "./sheet.js";
import Skills from "./skill_list.js";

const Main = {
  components: { Panel, Sheet },
  data: () => ({ store }),
  methods: { open, openForm, addFoe: Order.methods.addFoe },
  template: `
    <main v-if="store.data.panel"><Panel /><Sheet /></main>
    <main v-else class="empty">
      <h2>The table is empty</h2>
      <p>A fighter, mage or cleric needs only a level and a core stat. A foe needs an attack score, hit points and damage.</p>
      <p><button class="primary" @click="openForm('add', 'Add a character')">Add a character <kbd>A</kbd></button>
        <button @click="addFoe">Add a foe</button>
        <button @click="open('Paste')">Paste a file</button>
        <button @click="open('Games')">Another game, or a demo</button></p>
    </main>`,
};

export default {
  Turn,
  Order,
  Main,
  Printed,
  chanceOf,
  dialogs: { Paste, Skills },
  atStake: (partyLeaves) =>
    partyLeaves ? ["Characters are kept with their levels and wounds. Away, under the order, brings them back."] : [],
  keys: {
    n: () => run(store.data.running ? "next" : "start"),
    a: () => openForm("add", "Add a character"),
  },
  menu: {
    Play: {
      "Check for a group…": () => openForm("check party", "Check for a group"),
      "Give a bonus…": () => openForm("bonus", "Give a bonus"),
    },
    Prepare: {
      "Paste a character or skills…": () => open("Paste"),
      "Edit the skills…": () => open("Skills"),
    },
    Table: {
      ...CLEARING_MENU,
      "Print the sheets": () => print(),
    },
  },
};
