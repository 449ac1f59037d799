// The GM picks a caster's spells for the day.

import { ask, run, store } from "../store.js";
import { spellPicker } from "./spell_picker.js";

export default {
  props: ["picker", "word"],
  data: () => ({ error: "" }),
  async mounted() {
    const notes = await ask("spell-notes", store.data.panel.id);
    this.$refs.place?.append(spellPicker(this.picker, notes ?? {}, this.prepare));
  },
  methods: {
    async prepare(words) {
      const reply = await run(`${this.word} ${words}`);
      if (reply.ok) store.dialog = null;
      else this.error = reply.error;
    },
  },
  template: `
    <div class="preparing-spells">
      <div ref="place"></div>
      <p v-if="error" class="problems" role="alert">{{ error }}</p>
    </div>`,
};
