// The game clock, and the ways to move it.
import Dropdown from "./dropdown.js";
import { openForm, run, store } from "./store.js";

const SPANS = ["1 minute", "10 minutes", "1 hour"];

export default {
  components: { Dropdown },
  computed: {
    clock: () => store.data.clock,
    actions: () => ({
      ...Object.fromEntries(SPANS.map((span) => [`Let ${span} pass`, () => run(`pass ${span}`)])),
      "Another span…": () => openForm("pass", "Let time pass"),
      ...(store.data.running ? {} : { "Rest for the night": () => run("rest") }),
    }),
  },
  template: `<Dropdown class="clock" :actions="actions" :label="'Clock: ' + clock"><small>Clock</small> {{ clock }}</Dropdown>`,
};
