// The characters that have left the table, and bringing them back.
import { open, quoted, run, store } from "./store.js";

export const AwayButton = {
  data: () => ({ store }),
  methods: { open },
  template: `<button v-if="store.data.away.length" class="away" @click="open('Away')">Away: {{ store.data.away.length }}</button>`,
};

export default {
  title: "Characters that are away",
  data: () => ({ store, error: "" }),
  methods: {
    async rejoin({ id }) {
      const reply = await run(`rejoin ${quoted(id)}`);
      this.error = reply.error;
      if (reply.questions.length || (reply.ok && !store.data.away.some((each) => each.id !== id))) store.dialog = null;
    },
  },
  template: `
    <div class="sheaf">
      <p v-if="error" class="problems" role="alert">{{ error }}</p>
      <ul>
        <li v-for="each in store.data.away" :key="each.id" class="line ruled">
          <span class="gap"><b>{{ each.name }}</b> <small>{{ each.summary }}</small></span>
          <button class="small" :aria-label="'Bring back ' + each.name" @click="rejoin(each)">Bring back</button></li>
      </ul>
    </div>`,
};
