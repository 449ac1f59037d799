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
  all: () => JSON.parse(sessionStorage.getItem("unanswered") ?? "[]"),
  keep: (commands) => sessionStorage.setItem("unanswered", JSON.stringify(commands)),
};

const NO_REPLY = { ok: false, error: "The server did not answer. The log shows which commands ran.", lines: [], questions: [] };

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
        const { table, ...around } = JSON.parse(json);
        const data = { ...table, ...around };
        const game = data.game === store.data?.game ? store.game : (await import(`/static/${data.game}/game.js`)).default;
        if (json === this.json) Object.assign(store, { data: withKnownParts(data), game });
      },
    },
  },
  created() {
    Object.assign(this, { waiting: new Map(), count: 0, latest: null });
    connect((kind, values) => (kind === "run" ? this.begin(...values) : this.ask(kind, values)));
  },
  mounted() {
    for (const sent of unanswered.all()) {
      this.inTurn(sent).then((reply) => reply.ok || (store.notice = { tone: "refusal", text: `${sent.command}: ${reply.error}` }));
    }
  },
  methods: {
    ask(kind, values) {
      const number = ++this.count;
      this.$emit("request", number, kind, values);
      return new Promise((resolve) => this.waiting.set(number, resolve));
    },
    begin(command, question = "") {
      const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
      // Behind another command, it is meant for whatever that one leaves.
      const seen = store.unanswered ? {} : { question, turn: store.data.turn };
      const sent = { command, id, campaign: store.data.title, seen, at: Date.now() };
      unanswered.keep([...unanswered.all(), sent]);
      return this.inTurn(sent);
    },
    // One at a time, so that none overtakes a command that was lost. Those behind one that is given up are not sent.
    async inTurn(sent) {
      const mine = (this.latest = this.latest?.then((earlier) => earlier && this.insist(sent)) ?? this.insist(sent));
      store.unanswered++;
      const reply = await mine;
      store.unanswered--;
      if (this.latest === mine) this.latest = null;
      unanswered.keep(unanswered.all().filter((each) => each.id !== sent.id));
      return reply ?? NO_REPLY;
    },
    // Its id makes it act once, however often it is sent. Null if no reply came.
    async insist({ command, id, campaign, seen = {}, at }) {
      let reply = null;
      while (!reply && Date.now() - at < STILL_WANTED_MS) {
        const silence = new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS, null));
        reply = await Promise.race([this.ask("run", [command, id, campaign, seen]), silence]);
      }
      return reply;
    },
    answered(number, json) {
      this.waiting.get(number)?.(JSON.parse(json));
      this.waiting.delete(number);
    },
  },
};
