// The round, the turn's buttons, the dice, and the menu.
import { open, openForm, openRule, run, store } from "./store.js";

const DICE = { "": "Generated dice", party: "Real dice: party", all: "Real dice: all" };

function applyTheme(theme) {
  document.documentElement.dataset.theme = theme;
}

applyTheme(localStorage.getItem("theme") ?? (matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark"));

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
        "Check for a group…": () => openForm("check party"),
        "Let time pass…": () => openForm("pass"),
        "Rest for the night": () => run("rest"),
        "Define an effect…": () => openForm("define"),
        "Remove the dead": () => run("remove dead"),
        "Clear all but the party": () => run("clear-table keeping party"),
        "Clear the table": () => run("clear-table"),
        "House rules…": () => open("HouseRules"),
        "Print the order": () => print(),
        "Dark or light": this.switchTheme,
      };
    },
  },
  methods: {
    run,
    open,
    openRule,
    setDice(event) {
      run(event.target.value ? `dice real ${event.target.value}` : "dice generated");
      event.target.blur();
    },
    switchTheme() {
      const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
      localStorage.setItem("theme", theme);
      applyTheme(theme);
    },
    choose(action) {
      this.$refs.menu.hidePopover();
      action();
    },
  },
  template: `
    <header class="top">
      <h1>Roundkeeper <small>{{ data.title }}</small></h1>
      <strong class="round">{{ !data.running ? "No encounter" : data.round ? "Round " + data.round : "Surprise round" }}</strong>
      <template v-if="data.running">
        <button class="primary" @click="run('next')">Next turn <kbd>N</kbd></button>
        <button @click="run('end')">End</button>
      </template>
      <template v-else>
        <button class="primary" :disabled="!data.order.length" @click="run('start')">Start <kbd>N</kbd></button>
        <button :disabled="!data.order.length" @click="open('Surprise')">Surprise…</button>
      </template>
      <button :disabled="!data.undo" :title="data.undo" @click="run('undo')">Undo <kbd>U</kbd></button>
      <button :disabled="!data.redo" :title="data.redo" @click="run('redo')">Redo</button>
      <span class="gap"></span>
      <select :value="dice" aria-label="Dice" @change="setDice"><option v-for="(label, who) in choices" :value="who">{{ label }}</option></select>
      <button @click="openRule()">Rules <kbd>?</kbd></button>
      <button popovertarget="more">More</button>
      <menu id="more" ref="menu" popover><li v-for="(action, label) in menu"><button @click="choose(action)">{{ label }}</button></li></menu>
    </header>`,
};
