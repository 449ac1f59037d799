// The frame of every dialog: its title, and the ways out of it.
import { returnsFocus } from "./focus.js";
import { store } from "./store.js";
import { closeDialog, leaving } from "./unsaved.js";

// For a page that takes a dialog's place for a while, and gives it its own title.
export const ownTitle = {
  inject: ["retitle"],
  mounted() {
    this.retitle(this.$options.title);
  },
  unmounted() {
    this.retitle(null);
  },
};

export default {
  mixins: [returnsFocus],
  props: { body: Object },
  provide() {
    return { retitle: (innerTitle) => Object.assign(this, { innerTitle }) };
  },
  data: () => ({ store, leaving, innerTitle: null }),
  computed: {
    title() {
      return this.innerTitle ?? store.dialog.title ?? this.body.title;
    },
  },
  watch: {
    async "leaving.held"(held) {
      if (held) this.editing = document.activeElement;
      await this.$nextTick();
      this.$refs.stay?.focus();
    },
  },
  mounted() {
    this.$el.showModal();
  },
  unmounted() {
    leaving.held = null;
  },
  methods: {
    closeDialog,
    // A browser lets a page turn down only the first Esc.
    closed() {
      if (!this.$el.isConnected || closeDialog()) return;
      this.$el.showModal();
      this.$nextTick(() => this.$refs.stay?.focus());
    },
    stay() {
      leaving.held = null;
      this.editing?.focus();
    },
    discard() {
      const deed = leaving.held;
      leaving.held = null;
      deed();
    },
  },
  template: `
    <dialog :aria-label="title" @cancel.self.prevent="closeDialog" @close="closed" @mousedown.self.prevent="closeDialog" @input="leaving.held = null">
      <header><h2>{{ title }}</h2><button class="small" @click="closeDialog">Close <kbd>Esc</kbd></button></header>
      <div v-if="leaving.held" class="unsaved" role="alert"><b class="gap">What you typed is not saved.</b>
        <button ref="stay" class="primary" @click="stay">Keep editing</button><button @click="discard">Discard it</button></div>
      <component :is="body" v-bind="store.dialog.details" />
    </dialog>`,
};
