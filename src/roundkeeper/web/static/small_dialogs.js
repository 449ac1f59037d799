// House rules, and the choice of game.
import { ask, run, store } from "./store.js";

export const HouseRules = {
  title: "House rules",
  data: () => ({ rules: [] }),
  async created() {
    this.rules = await ask("house");
  },
  methods: {
    async set(name, value) {
      await run(`house ${name} ${value}`);
      this.rules = await ask("house");
    },
  },
  template: `
    <div class="house">
      <label v-for="rule in rules">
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
