// One creature beside what was understood of it. The tabs are three forms of one draft, and that draft is what is saved.
import { ownTitle } from "../modal.js";
import { get, post, request } from "../requests.js";
import { unlessUnsaved } from "../unsaved.js";
import { marksOf, pathOf } from "./cards.js";
import CueForm from "./cue_form.js";

const STATUSES = { automated: "Automated", partly: "In part", reminder: "Reminders" };
const FORMS = { text: "Text", statblock: "Stat block", toml: "TOML" };

export default {
  title: "Review a creature",
  components: { CueForm },
  mixins: [ownTitle],
  props: { source: Object }, // { id } of a stored creature, or { text, index } of one that is only pasted
  emits: ["back"],
  data: () => ({ STATUSES, kept: null, read: null, draft: null, text: "", form: "text", fault: "", error: "", cueError: "", saved: false, busy: false }),
  computed: {
    card: ({ kept }) => kept?.card,
    isOwn: ({ card }) => Boolean(card) && card.source !== "starter",
    isRenamed: ({ card, read, kept }) => Boolean(card) && read.creature.name !== kept.creature.name,
    forms: ({ read, form }) => Object.entries(read ? FORMS : {}).filter(([each]) => read[each] || each === form),
  },
  async created() {
    this.open(await (this.source.id ? get(pathOf(this.source.id)) : post("/api/review", this.source)));
  },
  methods: {
    marksOf,
    dropDraftFor(deed) {
      unlessUnsaved(this.$el, deed);
    },
    open(reply) {
      this.error = reply.error;
      if (!reply.ok) return false;
      const form = reply[this.form] ? this.form : "toml";
      Object.assign(this, { kept: reply, read: reply, draft: null, form, text: reply[form], fault: "" });
      return true;
    },
    async show(form) {
      await this.reading;
      if (!this.fault) Object.assign(this, { form, text: this.draft?.form === form ? this.draft.text : this.read[form] });
    },
    edit() {
      Object.assign(this, { draft: { form: this.form, text: this.text }, saved: false, error: "" });
      this.reading = this.reread(this.text);
    },
    async reread(text) {
      const read = await post("/api/review", { text });
      if (text !== this.draft?.text) return;
      this.fault = read.count > 1 ? `The text holds ${read.count} creatures, and a review is of one.` : read.error;
      if (!this.fault) this.read = read;
    },
    async change(deed) {
      if (this.busy) return;
      this.busy = true;
      await this.reading;
      await deed();
      this.busy = false;
    },
    async stored(text, policy) {
      const reply = await post("/api/import", { text, library: true, policy });
      this.error = reply.error ?? reply.failures.join(" ");
      return reply.stored?.[0]?.id;
    },
    // A pasted creature is stored as it came and then corrected, so that its text is known when it is pasted again.
    save(asNew) {
      return this.change(async () => {
        if (this.fault) return;
        const original = this.kept.text || this.kept.toml;
        const text = this.draft?.text;
        let id = this.card?.id;
        if (asNew) id = await this.stored(text ?? original, "beside");
        else if (!id || (!text && !this.isOwn)) id = await this.stored(original, "beside");
        if (id) this.saved = this.open(await (text && !asNew ? request("PUT", pathOf(id), { text }) : get(pathOf(id))));
      });
    },
    changeCue(change) {
      return this.change(async () => {
        this.cueError = this.draft ? "Save the text first, or go back to what it was." : "";
        const id = !this.draft && (this.card?.id ?? (await this.stored(this.kept.text || this.kept.toml, "beside")));
        const reply = id && (await post(`${pathOf(id)}/cues`, change));
        if (reply?.ok) this.saved = this.open(reply);
        else if (reply) this.cueError = reply.error;
      });
    },
    remove() {
      return this.change(async () => {
        const reply = await request("DELETE", pathOf(this.card.id));
        Object.assign(this, { error: reply.error, saved: false, kept: { ...this.kept, card: reply.card ?? this.card } });
      });
    },
    restore(version) {
      return this.change(async () => {
        this.saved = false;
        this.open(await post(`${pathOf(this.card.id)}/restore`, { version }));
      });
    },
    download() {
      const href = URL.createObjectURL(new Blob([this.text], { type: "text/plain" }));
      Object.assign(document.createElement("a"), { href, download: `${this.read.creature.name}.${this.form === "toml" ? "toml" : "txt"}` }).click();
    },
    cast(running) {
      return this.read.precast.filter((each) => each.running === running);
    },
    named(status) {
      return this.read.abilities.filter((each) => each.status === status).map((each) => each.name).join(", ");
    },
  },
  template: `
    <div class="adding review" data-disposable>
      <div class="results" :data-unsaved="draft ? true : null">
        <nav class="spellings">
          <button class="small" @click="dropDraftFor(() => $emit('back'))">Back</button>
          <button v-for="[each, label] in forms" class="toggle" :aria-pressed="each === form" :disabled="Boolean(fault)" @click="show(each)">{{ label }}</button>
        </nav>
        <textarea v-model="text" spellcheck="false" aria-label="The creature's text" :readonly="busy || card?.removed" @input="edit"></textarea>
      </div>
      <div class="results">
        <p v-if="fault || error" class="problems" role="alert">{{ fault || error }}</p>
        <template v-if="read">
          <p role="status"><b>{{ kept.creature.name }}</b> <small>{{ card ? card.id : "not stored" }}</small><mark v-if="card?.removed">removed</mark><mark v-else-if="draft">not saved</mark></p>
          <div class="understood" tabindex="0">
            <details v-if="kept.versions?.length > 1 && !card.removed" class="versions">
              <summary>Version {{ kept.version }} of {{ kept.versions.length }}</summary>
              <p v-for="each in kept.versions">
                <small>{{ each.version }}. {{ each.name }}: {{ marksOf(each) }}</small>
                <small v-if="each.version === kept.version">in use</small>
                <button v-else class="small" :disabled="busy" :aria-label="'Use version ' + each.version" @click="dropDraftFor(() => restore(each.version))">Use this</button>
              </p>
            </details>
            <p v-for="problem in read.creature.problems" class="problems">Not understood: {{ problem }}</p>
            <p v-if="cast(true).length"><b>Already cast</b> <span v-for="(each, at) in cast(true)" :title="each.left_to_gm">{{ at ? "; " : "" }}{{ each.name }} <small>({{ each.figures }})</small></span></p>
            <p v-if="cast(false).length"><b>Not cast yet</b> {{ cast(false).map((each) => each.name).join(", ") }}</p>
            <template v-for="(label, status) in STATUSES"><p v-if="named(status)"><b>{{ label }}</b> {{ named(status) }}</p></template>
            <CueForm :readings="read.cues" :words="read.cue_words" :error="cueError" :busy="busy || card?.removed"
                     @save="changeCue({ reading: $event })" @forget="changeCue({ forget: $event })" />
            <p v-for="each in read.audit.differences" class="problems">{{ each.label }} is {{ each.printed }}, but adds up to {{ each.computed }}: {{ each.parts }}</p>
            <p v-if="!read.audit.differences.length" class="quiet">Its numbers add up.</p>
            <h3>As understood</h3><pre>{{ read.statblock }}</pre>
          </div>
          <footer v-if="card?.removed"><button class="primary" :disabled="busy" @click="restore(kept.version)">Bring it back</button></footer>
          <footer v-else class="wrapping">
            <template v-if="isRenamed">
              <button class="primary" :disabled="busy || Boolean(fault)" @click="save(true)">Save as a new creature</button>
              <button v-if="isOwn" :disabled="busy || Boolean(fault)" @click="save(false)">Rename it</button>
            </template>
            <template v-else>
              <button class="primary" :disabled="busy || Boolean(fault)" @click="save(false)">{{ saved ? "Saved" : "Save to the " + (isOwn ? card.source : "library") }}</button>
              <button v-if="isOwn && draft" :disabled="busy || Boolean(fault)" @click="save(true)">Save as new</button>
            </template>
            <button @click="download">Export</button>
            <button v-if="isOwn && !draft" :disabled="busy" @click="remove">Remove</button>
          </footer>
        </template>
      </div>
    </div>`,
};
