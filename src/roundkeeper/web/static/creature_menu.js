// What the GM can rule about one creature, and the mark of one that the players do not know of.
import Dropdown from "./dropdown.js";
import { openForm, quoted, run } from "./store.js";

export const CreatureMenu = {
  components: { Dropdown },
  props: { row: Object, forms: Object }, // each form's verb, by its label
  computed: {
    actions() {
      const { id, hidden, side } = this.row;
      const action = (verb) => () => run(`${verb} ${quoted(id)}`);
      const form = ([label, verb]) => [label, () => openForm(`${verb} ${quoted(id)}`, label.replace("…", ""))];
      return {
        ...Object.fromEntries(Object.entries(this.forms).map(form)),
        ...(hidden ? { "Reveal to the players": action("reveal") } : {}),
        ...(hidden || side === "party" ? {} : { "Hide from the players": action("hide") }),
        "Remove from the table": action("remove"),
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
