// On the GM screen: sharing is off after each start, so the seats that were dealt before wait for one click.
import { get, post, request } from "../requests.js";
import { open, store } from "../store.js";

export default {
  data: () => ({ names: [], origin: null, error: "" }),
  computed: {
    occasion: () => `${store.data.title} ${store.dialog?.name === "Phones"}`,
  },
  watch: { occasion: { immediate: true, handler: "load" } },
  methods: {
    async load() {
      const { names = [], origin } = await get("/api/waiting-seats");
      Object.assign(this, { names, origin, error: "" });
    },
    async share() {
      const reply = await post("/api/sharing", { on: true });
      this.error = reply.error;
      if (!reply.ok) return;
      this.names = [];
      if (reply.sharing === this.origin) {
        store.notice = { tone: "info", text: "Shared again. The phones come back by themselves." };
      } else {
        open("Phones", { hasMoved: Boolean(this.origin) });
      }
    },
    dismiss() {
      this.names = [];
      request("DELETE", "/api/waiting-seats");
    },
  },
  template: `
    <div v-if="names.length" class="notice" :class="{ refusal: error }" role="status">
      <span><b>{{ names.length === 1 ? "A seat is" : names.length + " seats are" }} waiting:</b> {{ names.join(", ") }}. {{ error || "Sharing is off." }}</span>
      <button class="small primary" @click="share">Share again</button>
      <button class="small" @click="dismiss">Not now</button>
    </div>`,
};
