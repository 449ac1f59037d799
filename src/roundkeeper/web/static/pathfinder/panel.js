// The acting creature: the actions that it has left, and what it can do.
import { ask, disarm, finish, open, run, sideClass, store, take, togglesOf } from "../store.js";
import "./toggles.js";

const DRAWERS = ["Spells", "Traded", "Bonded", "Class", "Move", "Maneuvers", "Items", "Other"];
const FEW = 5; // more buttons than this above the drawers are drawn small
const SETTLE_MS = 120;
const drawerOf = (group) => DRAWERS.findLast((name) => group.name.split(": ").includes(name));
const PROMPTS = {
  target: "Pick the target, in the order or on the map.",
  targets: "Tick the targets.",
  area: "Aim it on the map, or tick those in the area.",
  square: "Pick where to, on the map.",
};

export default {
  data: () => ({ store, chosen: null, obstacles: {} }),
  computed: {
    panel: () => store.data.panel,
    always() {
      return this.panel.groups.filter((group) => !drawerOf(group));
    },
    isRoomy() {
      return this.always.flatMap((group) => group.offers).length <= FEW;
    },
    drawers() {
      return DRAWERS.filter((name) => this.panel.groups.some((group) => drawerOf(group) === name));
    },
    drawer() {
      return this.drawers.includes(this.chosen) ? this.chosen : this.drawers[0];
    },
    groups() {
      return [...this.always, ...this.panel.groups.filter((group) => drawerOf(group) === this.drawer)];
    },
    prompt: () => PROMPTS[store.armed.needs],
  },
  watch: {
    "store.data": {
      immediate: true,
      handler(data, _, onCleanup) {
        const timer = setTimeout(async () => {
          const found = data.panel && (await ask("obstacles", data.panel.id));
          if (data === store.data) this.obstacles = found ?? {};
        }, SETTLE_MS);
        onCleanup(() => clearTimeout(timer));
      },
    },
    "panel.id"() {
      this.chosen = null;
      disarm();
    },
  },
  methods: {
    take,
    prepare(picker) {
      open("PrepareSpells", { picker, word: this.panel.word }, `${this.panel.name} prepares ${picker.source} spells`);
    },
    run,
    finish,
    disarm,
    sideClass,
    drawerOf,
    obstacle(offer) {
      return offer.spent ? "None left." : this.obstacles[offer.command];
    },
    isOn(word) {
      return togglesOf(this.panel.id).includes(word);
    },
    toggle(word) {
      const on = togglesOf(this.panel.id);
      store.toggles = { ...store.toggles, [this.panel.id]: this.isOn(word) ? on.filter((each) => each !== word) : [...on, word] };
    },
    title: (group) => (drawerOf(group) ? group.name.replace(/^\w+:? ?/, "") : group.name),
  },
  template: `
    <section class="panel" :class="sideClass(panel.side)" aria-label="The acting creature">
      <header>
        <h2>{{ panel.name }}</h2>
        <span v-for="(left, action) in panel.actions" class="pip" :class="{ spent: !left }">{{ left ? "●" : "○" }} {{ action }}</span>
        <span class="quiet">{{ [panel.speed + " ft.", ...panel.holding].join(" · ") }}</span>
        <button v-for="picker in panel.pickers" class="small" @click="prepare(picker)">Prepare {{ panel.pickers.length > 1 ? picker.source : "" }} spells…</button>
      </header>
      <p v-if="!panel.canAct" class="quiet idle">{{ panel.name }} cannot act.
        <button v-if="store.data.running" class="primary" @click="run('next')">Next turn <kbd>N</kbd></button></p>
      <div v-else class="menu">
        <template v-for="(group, index) in groups" :key="group.name">
          <template v-if="index === always.length">
            <div class="row"><h3>With</h3><div>
              <button v-for="word in panel.toggles" class="toggle" :aria-pressed="isOn(word)" @click="toggle(word)">{{ word.replace("-", " ") }}</button>
            </div></div>
            <nav class="tabs drawers" aria-label="Kinds of action">
              <button v-for="name in drawers" :aria-pressed="name === drawer" @click="chosen = name">{{ name }}</button>
            </nav>
          </template>
          <div class="row">
            <h3 v-if="title(group)">{{ title(group) }}</h3>
            <div>
              <button v-for="offer in group.offers" class="offer" :title="obstacle(offer)" @click="take(offer)"
                      :class="{ barred: obstacle(offer), main: !drawerOf(group) && isRoomy }" :aria-pressed="store.armed?.command === offer.command">
                {{ offer.label }} <small v-if="offer.detail">{{ offer.detail }}</small>
              </button>
            </div>
          </div>
        </template>
      </div>
      <div v-if="store.armed" class="prompt" role="status">
        <b>{{ store.armed.label }}.</b> {{ prompt }}
        <button v-if="store.picked.length" class="primary small" @click="finish(store.picked.join(' '))">Go, on {{ store.picked.length }} <kbd>Enter</kbd></button>
        <button class="small" @click="disarm">Cancel <kbd>Esc</kbd></button>
      </div>
    </section>`,
};
