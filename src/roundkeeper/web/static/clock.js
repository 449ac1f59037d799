// The game clock, and the ways to move it.
import { openForm, run, store } from "./store.js";

const SPANS = ["1 minute", "10 minutes", "1 hour"];

export default {
  data: () => ({ store, SPANS }),
  methods: {
    choose(event) {
      const command = event.target.value;
      event.target.value = "";
      event.target.blur();
      (command === "pass" ? openForm : run)(command);
    },
  },
  template: `
    <select class="clock" aria-label="Game clock: let time pass" title="Game time so far" @change="choose">
      <option value="" hidden>Clock: {{ store.data.clock }}</option>
      <option v-for="span in SPANS" :value="'pass ' + span">Let {{ span }} pass</option>
      <option value="pass">Another span…</option>
      <option v-if="!store.data.running" value="rest">Rest for the night</option>
    </select>`,
};
