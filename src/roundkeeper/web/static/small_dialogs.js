// House rules, and the choice of game.
import { post } from "./requests.js";
import { ask, run, store } from "./store.js";

export const HouseRules = {
  title: "House rules",
  data: () => ({ rules: [], error: "", done: "" }),
  async created() {
    this.rules = await ask("house");
  },
  methods: {
    async set(name, value) {
      await this.show(await run(`house ${name} ${value}`), "");
    },
    async read({ target }) {
      const reply = await post("/api/campaigns/house-rules", target.files[0]);
      const changed = Object.keys(reply.changed ?? {}).join(", ");
      target.value = "";
      await this.show(reply, changed ? `Changed: ${changed}. Undo takes them back.` : "These are your house rules already.");
    },
    async show(reply, done) {
      [this.error, this.done] = reply.ok ? ["", done] : [reply.error, ""];
      this.rules = await ask("house");
    },
  },
  template: `
    <div class="house">
      <div class="sheaf">
        <p class="line"><span class="gap">Carry them to another campaign:</span>
          <a href="/api/campaigns/house-rules" download>Export</a>
          <button @click="$refs.file.click()">Import a file…</button>
          <input ref="file" type="file" accept=".toml" hidden @change="read"></p>
        <p v-if="error" class="problems" role="alert">{{ error }}</p>
        <p v-if="done" role="status">{{ done }}</p>
      </div>
      <label v-for="rule in rules" data-disposable>
        <input v-if="rule.numeric" :value="rule.value" @change="set(rule.name, $event.target.value)">
        <select v-else :value="rule.value" @change="set(rule.name, $event.target.value)"><option v-for="value in rule.values">{{ value }}</option></select>
        <span><b>{{ rule.name }}</b> {{ rule.summary }}</span>
      </label>
    </div>`,
};

export const Games = {
  title: "Choose the game",
  data: () => ({ store }),
  methods: {
    async choose(name, withDemo) {
      store.dialog = null;
      const failure = (await run(`system ${name}`)).ok && withDemo && (await ask("demo"));
      if (failure) store.notice = { tone: "refusal", text: failure };
    },
  },
  template: `
    <div class="house">
      <p>Each game keeps a table of its own in this campaign, so switching loses nothing.</p>
      <p v-for="(title, name) in store.data.games" class="row"><b class="gap">{{ title }}</b>
        <button :class="{ primary: name === store.data.game }" :aria-label="'Play ' + title" @click="choose(name, false)">Play</button>
        <button :aria-label="'Demo of ' + title" @click="choose(name, true)">Add the demo</button></p>
    </div>`,
};
