// A character or skills from a TOML file's text.
import { ask, run, store } from "../store.js";

const EXAMPLE = `version = 1
system = "roll-under"
name = "Bram"
class = "fighter"
level = 2
str = 16
hp = 22`;

export default {
  title: "Paste a character or skills",
  data: () => ({ EXAMPLE, error: "", additions: [] }),
  methods: {
    async read(text) {
      Object.assign(this, text.trim() ? await ask("read-pasted", text) : { error: "", additions: [] });
    },
    async add() {
      for (const { command } of this.additions) {
        const reply = await run(command);
        if (!reply.ok) {
          this.error = reply.error;
          store.notice = null;
          return;
        }
      }
      store.dialog = null;
    },
  },
  template: `
    <div class="adding">
      <textarea aria-label="TOML" autofocus spellcheck="false" :placeholder="EXAMPLE" @input="read($event.target.value)"></textarea>
      <div class="results">
        <p v-if="error" class="problems" role="alert">{{ error }}</p>
        <ul><li v-for="each in additions"><span><b>{{ each.name }}</b><small>{{ each.summary }}</small></span></li></ul>
        <footer><button class="primary" :disabled="!additions.length" @click="add">Add to the table</button></footer>
      </div>
    </div>`,
};
