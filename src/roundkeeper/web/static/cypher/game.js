// The Cypher house rules' share of the GM screen.
import { CLEARING_MENU } from "../clearing.js";
import { open, openForm, run, store } from "../store.js";
import Turn from "../turn.js";
import { chosen, setMode } from "./choices.js";
import { chooseActors } from "./foundry.js";
import Order from "./order.js";
import Panel from "./panel.js";
import { Paper, Sheet } from "./sheet.js";

const Main = {
  components: { Panel, Sheet },
  data: () => ({ store }),
  methods: { open, openForm },
  template: `
    <main v-if="store.data.panel" class="cypher"><Panel /><Sheet /></main>
    <main v-else class="empty">
      <h2>No character is here yet</h2>
      <p>Only players roll in this game. A character needs three pools, and an opponent needs only a level.</p>
      <p><button class="primary" @click="openForm('add', 'Add a character')">Add a character</button>
        <button @click="open('Games')">Another game, or a demo</button></p>
    </main>`,
};

const setDifficulty = (difficulty) => () => {
  chosen.difficulty = difficulty;
  setMode("task");
};

export default {
  Turn,
  Order,
  Main,
  Printed: Paper,
  dialogs: {},
  atStake: (partyLeaves) =>
    partyLeaves
      ? ["Characters are kept with their XP, advances, kit and wounds. Away, under the order, brings them back."]
      : [],
  keys: {
    n: () => run(store.data.running ? "next" : "start"),
    a: Order.methods.addOpponent,
    ...Object.fromEntries(Array.from({ length: 10 }, (_, digit) => [digit, setDifficulty(digit)])),
  },
  menu: {
    Play: {
      "Check for a group…": () => openForm("check party", "Check for a group"),
      "Start a new day": () => run("new-day"),
      "Give XP…": () => openForm("xp", "Give XP"),
    },
    Prepare: {
      "Add Foundry actors…": chooseActors,
      "Define a trait…": () => openForm("trait", "Define a trait"),
    },
    Table: {
      "Remove the defeated": () => run("remove defeated"),
      ...CLEARING_MENU,
      "Print the character sheets": () => print(),
    },
  },
};
