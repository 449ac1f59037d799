// What the GM can rule about one creature, and the mark of one that the players do not know of.
import Dropdown from "./dropdown.js";
import { openForm, quoted, run } from "./store.js";

export const CreatureMenu = {
  components: { Dropdown },
  props: { row: Object, forms: Object }, // each form's verb, by its label
  computed: {
    actions() {
      const { id, hidden, side } = this.row;
      const action = (how, verb) => () => how(`${verb} ${quoted(id)}`);
      return {
        ...Object.fromEntries(Object.entries(this.forms).map(([label, verb]) => [label, action(openForm, verb)])),
        ...(hidden ? { "Reveal to the players": action(run, "reveal") } : {}),
        ...(hidden || side === "party" ? {} : { "Hide from the players": action(run, "hide") }),
        "Remove from the table": action(run, "remove"),
      };
    },
  },
  template: `<Dropdown class="creature-menu" :actions="actions" :label="'More for ' + row.name">⋯</Dropdown>`,
};

export const Hidden = {
  props: { row: Object },
  methods: { run, quoted },
  template: `
    <button v-if="row.hidden" class="chip" :aria-label="row.name + ' is hidden: reveal'" @click.stop="run('reveal ' + quoted(row.id))">
      hidden · <b>reveal</b></button>`,
};
