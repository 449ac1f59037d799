// The bridge between NiceGUI and the components: data comes in as one prop, and requests go out as events.
import App from "/static/app.js";
import { connect, store } from "/static/store.js";

const ASK_AGAIN_MS = 4000;
const STILL_WANTED_MS = 60000;
let known = new Map();

// What has not changed stays the same object, so that Vue does not draw it again.
function withKnownParts(data) {
  const before = known;
  known = new Map();
  const keep = (part) => {
    const json = JSON.stringify(part);
    known.set(json, before.get(json) ?? part);
    return known.get(json);
  };
  for (const [key, value] of Object.entries(data)) data[key] = Array.isArray(value) ? value.map(keep) : keep(value);
  return Object.freeze(data);
}

// A lost connection reloads the page, so the commands that still wait for their reply are kept outside it.
const unanswered = {
  all: () => JSON.parse(sessionStorage.getItem("unanswered") ?? "[]").filter(({ at }) => Date.now() - at < STILL_WANTED_MS),
  keep: (commands) => sessionStorage.setItem("unanswered", JSON.stringify(commands)),
};

export default {
  components: { App },
  template: `<App v-if="store.data" />`,
  props: { json: String },
  data: () => ({ store }),
  emits: ["request"],
  watch: {
    json: {
      immediate: true,
      async handler(json) {
        const data = JSON.parse(json);
        const game = data.game === store.data?.game ? store.game : (await import(`/static/${data.game}/game.js`)).default;
        if (json === this.json) Object.assign(store, { data: withKnownParts(data), game });
      },
    },
  },
  created() {
    Object.assign(this, { waiting: new Map(), count: 0 });
    connect((kind, values) => (kind === "run" ? this.begin(values[0]) : this.ask(kind, values)));
  },
  async mounted() {
    for (const sent of unanswered.all()) {
      const reply = await this.insist(sent);
      if (!reply.ok) store.notice = { tone: "refusal", text: `${sent.command}: ${reply.error}` };
    }
  },
  methods: {
    ask(kind, values) {
      const number = ++this.count;
      this.$emit("request", number, kind, values);
      return new Promise((resolve) => this.waiting.set(number, resolve));
    },
    begin(command) {
      const sent = { command, id: crypto.getRandomValues(new Uint32Array(3)).join("-"), at: Date.now() };
      unanswered.keep([...unanswered.all(), sent]);
      return this.insist(sent);
    },
    // Its id makes it act once, however often it is sent.
    async insist({ command, id, at }) {
      let reply;
      while (!reply && Date.now() - at < STILL_WANTED_MS) {
        reply = await Promise.race([this.ask("run", [command, id]), new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS))]);
      }
      unanswered.keep(unanswered.all().filter((each) => each.id !== id));
      return reply ?? { ok: false, error: `No answer came to "${command}". The log will show whether it ran.`, lines: [], questions: [] };
    },
    answered(number, json) {
      this.waiting.get(number)?.(JSON.parse(json));
      this.waiting.delete(number);
    },
  },
};
