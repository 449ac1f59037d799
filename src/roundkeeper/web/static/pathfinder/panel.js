// The acting creature: the actions that it has left, and what it can do. A phone draws this too.
import { withNumeral } from "../numerals.js";
import { ask, disarm, flip, open, run, sideClass, store, togglesOf } from "../store.js";
import { recentAmong, take } from "../walk.js";

const DRAWERS = ["Spells", "Rods", "Traded", "Bonded", "Class", "Move", "Maneuvers", "Items", "Skills", "Other"];
const FEW = 5; // more buttons than this above the drawers are drawn small
const MOST_IN_ROWS = 14; // more than this in a drawer, and its groups share their lines
const MOST_FOUND = 24;
const SETTLE_MS = 120;
const count = (groups) => groups.flatMap((group) => group.offers).length;
const drawerOf = (group) => DRAWERS.find((name) => group.name.split(": ")[0] === name);

// Those whose name begins with the text, then those that hold it, then those that are described by it.
function found(groups, text) {
  const rank = ({ label, about = "" }) => {
    const name = label.toLowerCase();
    return [name.startsWith(text), name.includes(text), text.length > 2 && about.toLowerCase().includes(text)].indexOf(
      true,
    );
  };
  const placed = groups.flatMap((group) =>
    group.offers.map((offer) =>
      ["Traded", "Bonded"].includes(group.name) ? { ...offer, detail: group.name.toLowerCase() } : offer,
    ),
  );
  return [0, 1, 2].flatMap((best) => placed.filter((offer) => rank(offer) === best)).slice(0, MOST_FOUND);
}

const Offer = {
  props: { offer: Object, obstacle: String, isMain: Boolean, isBrief: Boolean },
  data: () => ({ store }),
  computed: {
    detail() {
      const detail = this.offer.detail?.replace(/^×1(, |$)/, "");
      return this.isBrief ? detail?.replace(/(, )?by hand/, " ✎") : detail;
    },
  },
  methods: {
    take,
    withNumeral,
    explain() {
      store.notice = { tone: "info", text: `${withNumeral(this.offer.label)}: ${this.offer.about}` };
    },
  },
  template: `
    <span class="pair">
      <button class="offer" :title="obstacle || offer.about" :class="{ barred: obstacle, main: isMain }"
              :aria-pressed="store.armed?.command === offer.command" @click="take(offer)">
        {{ withNumeral(offer.label) }} <small v-if="detail">{{ detail }}</small></button>
      <button v-if="offer.about" class="about" :class="{ barred: obstacle }" aria-label="What it does" :title="offer.about" @click="explain">?</button>
    </span>`,
};

// Where rows share their lines, a heading is tied to its first button, so that no line ends between them.
const Row = {
  props: { title: String, items: Array, flows: Boolean },
  computed: { isTied: ({ flows, title, items }) => flows && !store.isSeat && title && items.length > 0 },
  template: `
    <div class="row">
      <h3 v-if="title && !isTied">{{ title }}</h3>
      <div>
        <span v-if="isTied" class="tied"><h3>{{ title }}</h3><slot :item="items[0]" /></span>
        <slot v-for="item in items.slice(isTied ? 1 : 0)" :item="item" />
        <slot v-if="!items.length" name="empty" />
      </div>
    </div>`,
};

export default {
  components: { Offer, Row },
  data: () => ({ store, chosen: null, search: "", obstacles: {}, MOST_IN_ROWS }),
  computed: {
    panel: () => store.data.panel,
    isWaiting: () => store.isSeat && store.data.running && store.data.turn !== store.data.panel.id,
    always() {
      return this.panel.groups.filter((group) => !drawerOf(group));
    },
    recent() {
      return recentAmong(this.panel.groups.filter(drawerOf).flatMap((group) => group.offers));
    },
    isRoomy() {
      const spells = this.panel.groups.filter((group) => drawerOf(group) === "Spells");
      return count(this.always) <= FEW && count(spells) <= MOST_IN_ROWS;
    },
    drawers() {
      return DRAWERS.filter((name) => this.panel.groups.some((group) => drawerOf(group) === name));
    },
    drawer() {
      return this.search.trim() ? null : this.drawers.includes(this.chosen) ? this.chosen : this.drawers[0];
    },
    opened() {
      if (this.drawer) return this.panel.groups.filter((group) => drawerOf(group) === this.drawer);
      return [{ name: "Found", offers: found(this.panel.groups, this.search.trim().toLowerCase()) }];
    },
  },
  watch: {
    "store.data": {
      immediate: true,
      handler(data, _, onCleanup) {
        const timer = setTimeout(async () => {
          const obstacles = data.panel && !this.isWaiting && (await ask("obstacles", data.panel.id));
          if (data === store.data) this.obstacles = obstacles || {};
        }, SETTLE_MS);
        onCleanup(() => clearTimeout(timer));
      },
    },
    "panel.id"() {
      Object.assign(this, { chosen: null, search: "" });
      disarm();
    },
    "store.recent"() {
      this.search = "";
    },
  },
  methods: {
    count,
    flip,
    run,
    sideClass,
    prepare(picker) {
      open("PrepareSpells", { picker, word: this.panel.word }, `${this.panel.name} prepares ${picker.source} spells`);
    },
    obstacle(offer, group) {
      const isLater = this.isWaiting && group.name !== "Now";
      return offer.obstacle ?? (isLater ? "It is not your turn." : this.obstacles[offer.command]);
    },
    isOn(word) {
      return togglesOf(this.panel.id).includes(word);
    },
    tellOf({ name, text, wake }) {
      if (wake) run(wake);
      else store.notice = { tone: "info", text: `${name}: ${text}` };
    },
    takeFirst({ target }) {
      const [first] = this.drawer ? [] : this.opened[0].offers;
      if (!first) return;
      target.blur();
      take(first);
    },
    title: (group) => (drawerOf(group) ? group.name.replace(/^\w+:? ?/, "") : group.name),
  },
  template: `
    <section class="panel" :class="sideClass(panel.side)" aria-label="The acting creature">
      <header>
        <h2>{{ panel.name }}</h2>
        <span v-for="(left, action) in isWaiting ? {} : panel.actions" class="pip" :class="{ spent: !left }">{{ left ? "●" : "○" }} {{ action }}</span>
        <span class="quiet">{{ [panel.speed + " ft.", ...panel.holding].join(" · ") }}</span>
        <button v-for="picker in panel.pickers" class="small" @click="prepare(picker)">Prepare {{ panel.pickers.length > 1 ? picker.source : "" }} spells…</button>
        <input v-if="panel.canAct" v-model="search" type="search" class="find" placeholder="Find an action" aria-label="Find an action"
               aria-keyshortcuts="F" autocomplete="off" @keydown.enter.prevent="takeFirst" @keydown.esc="search = ''">
      </header>
      <p v-if="!panel.canAct" class="quiet idle">{{ panel.name }} cannot act.
        <button v-if="store.data.running && !store.isSeat" class="primary" @click="run('next')">Next turn <kbd>N</kbd></button></p>
      <div v-else class="menu">
        <template v-if="drawer">
          <div class="drawer" :class="{ flowing: !isRoomy }">
            <Row v-for="group in always" :key="group.name" v-slot="{ item }" :title="group.name" :items="group.offers" :flows="!isRoomy">
              <Offer :offer="item" :obstacle="obstacle(item, group)" :isMain="isRoomy" />
            </Row>
            <Row v-slot="{ item }" title="With" :items="panel.toggles" :flows="!isRoomy">
              <button class="toggle" :aria-pressed="isOn(item)" @click="flip(item)">{{ item.replaceAll("-", " ") }}</button>
            </Row>
            <Row v-if="store.data.standing?.length" v-slot="{ item }" title="Standing" :items="store.data.standing" :flows="!isRoomy">
              <button class="chip manual" :title="item.text" @click="tellOf(item)">
                {{ item.name }}<small v-if="item.wake">silenced: cue it again</small></button>
            </Row>
            <Row v-if="recent.length" v-slot="{ item }" title="Recent" :items="recent" :flows="!isRoomy">
              <Offer :offer="item" :obstacle="obstacle(item, {})" />
            </Row>
          </div>
          <nav class="tabs drawers" aria-label="Kinds of action">
            <button v-for="name in drawers" :aria-pressed="name === drawer" @click="chosen = name">{{ name }}</button>
          </nav>
        </template>
        <div class="drawer" :class="{ flowing: count(opened) > MOST_IN_ROWS }">
          <Row v-for="group in opened" :key="group.name" :title="title(group)" :items="group.offers" :flows="count(opened) > MOST_IN_ROWS">
            <template #default="{ item }"><Offer :offer="item" :obstacle="obstacle(item, group)" :isBrief="count(opened) > MOST_IN_ROWS" /></template>
            <template #empty><span class="quiet">Nothing that {{ panel.name }} can do is called that.</span></template>
          </Row>
        </div>
      </div>
    </section>`,
};
