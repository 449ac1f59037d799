// The rules digest: a search box and one entry.
import { ask } from "./store.js";

export default {
  title: "Rules",
  props: { topic: String },
  data: () => ({ text: "", titles: [], entry: null, missing: "" }),
  created() {
    if (this.topic) this.show(this.topic);
  },
  methods: {
    async show(term) {
      this.entry = await ask("rule", term);
      this.missing = this.entry ? "" : term;
    },
    async search() {
      const text = this.text;
      const titles = text.trim() ? await ask("search", text) : [];
      if (text !== this.text) return;
      this.titles = titles;
      if (titles.length) this.show(titles[0]);
    },
  },
  template: `
    <div class="rules">
      <nav>
        <input v-model="text" type="search" autofocus placeholder="grapple, haste, cover…" aria-label="Find a rule" @input="search">
        <button v-for="title in titles" :aria-pressed="title === entry?.title" @click="show(title)">{{ title }}</button>
      </nav>
      <article v-if="entry" tabindex="0">
        <h2>{{ entry.title }}</h2>
        <p>{{ entry.text }}</p>
        <p v-if="entry.commands?.length"><code v-for="command in entry.commands">{{ command }}</code></p>
        <table v-for="table in entry.tables">
          <caption>{{ table.title }}</caption>
          <thead><tr><th v-for="heading in table.headings">{{ heading }}</th></tr></thead>
          <tr v-for="row in table.rows"><td v-for="cell in row">{{ cell }}</td></tr>
        </table>
        <p v-if="entry.see?.length" class="quiet">See also
          <span v-for="title in entry.see" class="item"><a href="#" @click.prevent="show(title)">{{ title }}</a></span></p>
      </article>
      <p v-else class="quiet">{{ missing ? "The digest has no entry for “" + missing + "”." : "Type a rule, a condition, a feat, a skill or a spell. Typos are forgiven." }}</p>
    </div>`,
};
