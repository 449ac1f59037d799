// What the GM can rule about one creature, and the mark of one that the players do not know of.
import { openForm, quoted, run } from "./store.js";

export const CreatureMenu = {
  props: { row: Object, forms: Object }, // each form's verb, by its label
  methods: {
    choose(event) {
      const verb = event.target.value;
      event.target.value = "";
      event.target.blur();
      (Object.values(this.forms).includes(verb) ? openForm : run)(`${verb} ${quoted(this.row.id)}`);
    },
  },
  template: `
    <select class="creature-menu" :aria-label="'More for ' + row.name" @click.stop @change="choose">
      <option value="" hidden>⋯</option>
      <option v-for="(verb, label) in forms" :value="verb">{{ label }}</option>
      <option v-if="row.hidden" value="reveal">Reveal to the players</option>
      <option v-else-if="row.side !== 'party'" value="hide">Hide from the players</option>
      <option value="remove">Remove from the table</option>
    </select>`,
};

export const Hidden = {
  props: { row: Object },
  methods: { run, quoted },
  template: `
    <button v-if="row.hidden" class="chip" :aria-label="row.name + ' is hidden: reveal'" @click.stop="run('reveal ' + quoted(row.id))">
      hidden · <b>reveal</b></button>`,
};
