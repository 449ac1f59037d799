// The bridge between NiceGUI and the components: data comes in as one prop, and requests go out as events.
import App from "/static/app.js";
import { connect, store } from "/static/store.js";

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
        const data = Object.freeze(JSON.parse(json));
        const game = data.game === store.data?.game ? store.game : (await import(`/static/${data.game}/game.js`)).default;
        if (json === this.json) Object.assign(store, { data, game });
      },
    },
  },
  created() {
    this.waiting = new Map();
    let count = 0;
    connect((kind, values) => {
      this.$emit("request", ++count, kind, values);
      return new Promise((resolve) => this.waiting.set(count, resolve));
    });
  },
  methods: {
    answered(number, json) {
      this.waiting.get(number)?.(JSON.parse(json));
      this.waiting.delete(number);
    },
  },
};
