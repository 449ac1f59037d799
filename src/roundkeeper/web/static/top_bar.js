// The round, the turn's buttons, the dice, and the menu.
import { open, openForm, openRule, run, store } from "./store.js";
import { switchTheme } from "./theme.js";

const DICE = { "": "Generated dice", party: "Real dice: party", all: "Real dice: all" };
// What every game has, after the game's own entries of each group.
const MENU = {
  Prepare: { "Forecast the fight…": () => open("Forecast") },
  Table: {
    "Roll any dice…": () => openForm("roll", "Roll any dice"),
    "Who rolls real dice…": () => openForm("dice real", "Who rolls real dice"),
    "Write in the log…": () => openForm("note", "Write in the log"),
  },
  Campaign: {
    "Players' phones…": () => open("Phones"),
    "Campaigns…": () => open("Campaigns"),
    "House rules…": () => open("HouseRules"),
    "Change the game…": () => open("Games"),
    "Dark or light": switchTheme,
  },
};

export default {
  data: () => ({ store }),
  computed: {
    data: () => store.data,
    dice: () => store.data.realDice.join(" "),
    choices() {
      return this.dice in DICE ? DICE : { ...DICE, [this.dice]: `Real dice: ${this.dice}` };
    },
    menu() {
      const groups = { ...store.game.menu };
      for (const [heading, entries] of Object.entries(MENU)) groups[heading] = { ...groups[heading], ...entries };
      return groups;
    },
  },
  methods: {
    run,
    openRule,
    setDice(event) {
      run(event.target.value ? `dice real ${event.target.value}` : "dice generated");
      event.target.blur();
    },
    choose(action) {
      this.$refs.menu.hidePopover();
      action();
    },
  },
  template: `
    <header class="top">
      <h1>Roundkeeper <small>{{ data.title }}</small></h1>
      <div class="turn"><component :is="store.game.Turn" /></div>
      <button data-repeats="in-runs" :disabled="!data.undo" :title="data.undo" @click="run('undo')">Undo <kbd>U</kbd></button>
      <button data-repeats="in-runs" :disabled="!data.redo" :title="data.redo" @click="run('redo')">Redo</button>
      <span class="gap"></span>
      <select :value="dice" aria-label="Dice" @change="setDice"><option v-for="(label, who) in choices" :value="who">{{ label }}</option></select>
      <button @click="openRule()">Rules <kbd>?</kbd></button>
      <button popovertarget="more">More</button>
      <div id="more" ref="menu" popover>
        <section v-for="(entries, heading) in menu">
          <h3>{{ heading }}</h3>
          <menu><li v-for="(action, label) in entries"><button @click="choose(action)">{{ label }}</button></li></menu>
        </section>
      </div>
    </header>`,
};
