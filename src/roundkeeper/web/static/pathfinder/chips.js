// Conditions and effects. A click opens the rule; with `owner`, each can be ended.
import { openRule, quoted, run, store } from "../store.js";

export default {
  props: { chips: Array, owner: String },
  methods: {
    run,
    explain(chip, event) {
      if (!chip.topic || store.armed) return;
      event.stopPropagation();
      openRule(chip.topic);
    },
    end(chip) {
      run(`clear ${this.owner} ${quoted(chip.name ?? chip.text)}`);
    },
  },
  template: `
    <span v-for="chip in chips" :key="chip.text" class="chip" :class="[chip.kind, { linked: chip.topic }]"
          :title="chip.tip" @click="explain(chip, $event)">
      <template v-if="chip.kind === 'manual'">✎ </template><button v-if="chip.topic" class="topic">{{ chip.text }}</button><template
        v-else>{{ chip.text }}</template><small v-if="chip.left">{{ chip.left }}</small>
      <button v-if="chip.command" :aria-label="chip.text + ': ' + chip.deed" @click.stop="run(chip.command)">· <b>{{ chip.deed }}</b></button>
      <button v-if="owner && chip.clears" :aria-label="'End ' + chip.text" @click.stop="end(chip)">×</button>
    </span>`,
};
