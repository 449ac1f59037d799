// The round, the turn's buttons, the dice, and the menu.
import { open, openRule, run, store } from "./store.js";
import { switchTheme } from "./theme.js";

const DICE = { "": "Generated dice", party: "Real dice: party", all: "Real dice: all" };

export default {
  data: () => ({ store }),
  computed: {
    data: () => store.data,
    dice: () => store.data.realDice.join(" "),
    choices() {
      return this.dice in DICE ? DICE : { ...DICE, [this.dice]: `Real dice: ${this.dice}` };
    },
    menu() {
      return {
        ...store.game.menu,
        "Forecast the fight…": () => open("Forecast"),
        "Players' phones…": () => open("Phones"),
        "Campaigns…": () => open("Campaigns"),
        "House rules…": () => open("HouseRules"),
        "Change the game…": () => open("Games"),
        "Dark or light": switchTheme,
      };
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
      <component :is="store.game.Turn" />
      <button :disabled="!data.undo" :title="data.undo" @click="run('undo')">Undo <kbd>U</kbd></button>
      <button :disabled="!data.redo" :title="data.redo" @click="run('redo')">Redo</button>
      <span class="gap"></span>
      <select :value="dice" aria-label="Dice" @change="setDice"><option v-for="(label, who) in choices" :value="who">{{ label }}</option></select>
      <button @click="openRule()">Rules <kbd>?</kbd></button>
      <button popovertarget="more">More</button>
      <menu id="more" ref="menu" popover><li v-for="(action, label) in menu"><button @click="choose(action)">{{ label }}</button></li></menu>
    </header>`,
};
