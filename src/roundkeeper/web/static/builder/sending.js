// On a phone: what the player has changed, what of that takes the GM's word, and sending it to the table.
import { request } from "../requests.js";
import { call, draft, gp, pathOf, settled, TABLE } from "./draft.js";

export default {
  data: () => ({ draft, isSending: false, refusal: "", TABLE }),
  computed: {
    terms: () => draft.view.terms,
    left: () => draft.view.gold - draft.view.spent,
    hasLevelWaiting: () => draft.view.table?.takes_level > draft.view.table?.level,
    hasNews() {
      return this.terms.is_new || this.terms.changes.length > 0 || this.hasLevelWaiting;
    },
    stillOpen: () => draft.faults.filter((fault) => fault.kind === "open" && fault.subject !== "xp"),
    label() {
      if (this.terms.objections.length) return "Ask the GM";
      return this.terms.is_new ? "Join the party" : "Make these changes";
    },
  },
  methods: {
    gp,
    // They are listed already.
    withoutObjections(text) {
      return this.terms.objections.reduce((rest, each) => rest.replace(each, ""), text).trim();
    },
    async review() {
      if (!(await settled())) return;
      this.refusal = "";
      this.$refs.review.showModal();
    },
    async send() {
      this.isSending = true;
      const reply = await request("POST", pathOf(draft.id, "/join"));
      if (reply.ok) return location.assign(TABLE);
      Object.assign(this, { isSending: false, refusal: this.withoutObjections(reply.error) });
    },
    async startOver() {
      if (!confirm("Drop all that you have not sent?")) return;
      if (!(await call("DELETE", pathOf(draft.id, "/draft")))) return;
      location.reload();
    },
  },
  template: `
    <div class="sending">
      <span class="gap"><b :class="{ problems: left < 0 }">{{ gp(left) }} left</b>
        <small>{{ hasNews ? "Not at the table yet" : "As at the table" }}</small></span>
      <button class="primary" :disabled="!hasNews" @click="review">To the table…</button>
    </div>
    <dialog ref="review" class="sending-review" aria-label="To the table">
      <header><h2>{{ draft.view.name }} <small>{{ draft.view.summary }}</small></h2></header>
      <div>
        <ul v-if="terms.changes.length" class="faults" aria-label="Changes"><li v-for="each in terms.changes">It {{ each }}.</li></ul>
        <p v-else-if="hasLevelWaiting">It takes level {{ draft.view.table.takes_level }}.</p>
        <template v-if="terms.objections.length"><h3>Takes the GM's word</h3>
          <ul class="faults"><li v-for="each in terms.objections" class="illegal">{{ each }}</li></ul>
        </template>
        <template v-if="stillOpen.length"><h3>Still to choose</h3>
          <ul class="faults"><li v-for="each in stillOpen" class="open">{{ each.message }}</li></ul>
        </template>
        <p class="quiet">What you have chosen stands once it is sent. Only the GM can change it afterwards.</p>
      </div>
      <footer>
        <p v-if="refusal" role="alert">{{ refusal }} <a :href="TABLE">Back to the table</a></p>
        <p class="pills">
          <button @click="startOver">Start over</button>
          <button @click="$refs.review.close()">Keep editing</button>
          <button class="primary" :disabled="isSending" @click="send">{{ label }}</button>
        </p>
      </footer>
    </dialog>`,
};
