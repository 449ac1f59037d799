// What the games' initiative orders share.
import { run, sideClass, store } from "./store.js";

export const Count = {
  props: { row: Object },
  methods: {
    set({ target }) {
      const count = target.value.trim();
      target.value = this.row.initiative ?? "";
      if (document.activeElement === target) target.blur();
      if (count) run(`initiative ${this.row.word} ${count}`);
    },
  },
  template: `
    <input class="count" :value="row.initiative" inputmode="numeric" placeholder="–" :aria-label="'Initiative of ' + row.name"
           @click.stop="$event.target.select()" @change="set">`,
};

// A side has a shape as well as a colour, the same as its tokens have.
export const Side = {
  props: { side: String },
  methods: { sideClass },
  template: `<i class="side" :class="sideClass(side)" role="img" :aria-label="side" :title="side"></i>`,
};

export const Name = {
  components: { Side },
  props: { row: Object },
  methods: {
    step(by) {
      const names = [...this.$el.closest("ol").querySelectorAll(".name")];
      names.at((names.indexOf(this.$el) + by) % names.length).focus();
    },
  },
  template: `
    <button class="name" :aria-current="row.acting" :title="row.name + ', or in commands: ' + row.word"
            @keydown.up.prevent="step(-1)" @keydown.down.prevent="step(1)"><span><Side
      :side="row.side" />{{ row.name }}</span> <small v-if="row.id !== row.name.toLowerCase()">{{ row.id }}</small></button>`,
};

export const Bar = {
  props: { left: Number, most: Number },
  computed: {
    share() {
      return Math.max(0, Math.min(1, this.left / this.most));
    },
  },
  template: `<span class="bar"><i :style="{ width: share * 100 + '%' }" :class="{ low: share <= 0.5, lower: share <= 0.25 }"></i></span>`,
};

// Keeps the row of whoever acts in sight.
export const followsTurn = {
  computed: { acting: () => store.data.order.find((row) => row.acting)?.id },
  watch: {
    acting: {
      flush: "post",
      handler() {
        if (innerWidth > 900) this.$el.querySelector(".acting")?.scrollIntoView({ block: "nearest" });
      },
    },
  },
};
