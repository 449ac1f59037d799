// Step 5: gold, what is owned, and the shop.
import { Finds } from "./at_table.js";
import { Faults, Stepper } from "./controls.js";
import { draft, edit, gp, numberIn, roll } from "./draft.js";

const MOST_LISTED = 80;
const MATERIALS = ["cold iron", "alchemical silver", "adamantine", "mithral", "darkwood", "dragonhide"];
const ARMS = ["weapon", "armor", "shield"];

export default {
  components: { Faults, Finds, Stepper },
  data: () => ({ draft, MATERIALS, filter: "", category: "weapon", make: "", quality: "", material: "" }),
  computed: {
    categories: () => [...new Set(draft.offers.shop.map((ware) => ware.category))].sort(),
    found() {
      const words = this.filter.toLowerCase().split(/\s+/).filter(Boolean);
      const fits = (ware) => (words.length ? words.every((word) => ware.name.includes(word)) : ware.category === this.category);
      return draft.offers.shop.filter(fits).slice(0, words.length ? MOST_LISTED : undefined);
    },
    hasArms() {
      return this.found.some((ware) => ARMS.includes(ware.category));
    },
    goldDice: () => !draft.view.table && draft.build.levels.length === 1 && draft.offers.classes[draft.view.stages[0]?.class_name]?.gold,
    load() {
      const index = draft.view.load_limits.findIndex((limit) => draft.view.weight <= limit);
      return index < 0 ? "too heavy" : `${["light", "medium", "heavy"][index]} load, up to ${draft.view.load_limits[index]}`;
    },
  },
  methods: {
    numberIn,
    gp,
    set: (changes) => edit((build) => Object.assign(build, changes)),
    async rollGold() {
      this.set({ gold: (await roll(this.goldDice))?.total });
    },
    nameOf(ware) {
      return [...(ARMS.includes(ware.category) ? [this.make, this.quality, this.material] : []), ware.name].filter(Boolean).join(" ");
    },
    // What is masterwork or magic is bought singly.
    bundleOf(ware) {
      return this.nameOf(ware) === ware.name ? ware.bundle : 1;
    },
    countOf: (name) => draft.build.gear.reduce((sum, each) => sum + (each.name === name ? (each.count ?? 1) : 0), 0),
    buy(name, count = 1) {
      edit((build) => {
        const owned = build.gear.find((each) => each.name === name && !each.found);
        if (owned) owned.count = (owned.count ?? 1) + count;
        else build.gear.push({ name, count });
      });
    },
    change(index, changes) {
      edit((build) => (changes.count === 0 ? build.gear.splice(index, 1) : Object.assign(build.gear[index], changes)));
    },
  },
  template: `
    <p class="pills">
      <label v-if="!draft.isSeat">{{ draft.view.table ? "Starting gold" : "Gold" }} <input class="sum" type="number" min="0" :placeholder="draft.view.table?.starting_gold ?? draft.view.gold" :value="draft.build.gold" @change="set({ gold: numberIn($event) })"></label>
      <button v-if="goldDice && !draft.isSeat" @click="rollGold">Roll {{ goldDice.replace("*", "×") }}</button>
      <b :class="{ problems: draft.view.spent > draft.view.gold }">{{ gp(draft.view.gold - draft.view.spent) }} left{{ draft.view.table ? ", with its purse" : "" }}</b>
      <span class="quiet gap load">{{ draft.view.weight }} lb: {{ load }}</span>
      <label v-if="draft.build.levels.length < 2 && !draft.view.table && !draft.isSeat"><input type="checkbox" :checked="draft.build.magic_allowed" @change="set({ magic_allowed: $event.target.checked })"> The GM allows magic items</label>
    </p>
    <ul v-if="draft.build.gear.length" class="rows owned" aria-label="Owned">
      <li v-for="(each, index) in draft.build.gear">
        <span class="gap"><b>{{ each.name }}</b> <small>{{ gp(draft.view.gear[index]?.cost) }} · {{ draft.view.gear[index]?.weight }} lb</small>
          <mark v-if="draft.view.table?.left[index]">{{ draft.view.table.left[index] }} in play, of the {{ each.count ?? 1 }} {{ each.found ? "found" : "bought" }}</mark></span>
        <button class="toggle" title="Carried, but neither worn nor wielded" :aria-pressed="!!each.stowed" @click="change(index, { stowed: !each.stowed })">stowed</button>
        <button v-if="draft.view.gear[index]?.category === 'weapon'" class="toggle" :aria-pressed="!!each.two_handed" @click="change(index, { two_handed: !each.two_handed })">two hands</button>
        <button v-if="!draft.isSeat" class="toggle" title="Not paid for" :aria-pressed="!!each.found" @click="change(index, { found: !each.found })">found</button>
        <Stepper :label="each.name" :value="each.count ?? 1" :least="0" :most="10000" :by="draft.view.gear[index]?.bundle" typed @set="change(index, { count: $event })" />
      </li>
    </ul>
    <Faults :steps="['gear']" />
    <Finds :finds="draft.view.table?.finds ?? []" />
    <section class="shop">
      <h2>Shop</h2>
      <input v-model="filter" type="search" placeholder="Find, or type any name: wand of magic missile" aria-label="Find in the shop">
      <nav v-if="!filter" class="pills"><button v-for="each in categories" class="toggle" :aria-pressed="each === category" @click="category = each">{{ each }}</button></nav>
      <p v-if="hasArms" class="pills">
        <select v-model="make" aria-label="Make"><option value="">Plain</option><option>masterwork</option><option v-for="plus in 5">+{{ plus }}</option></select>
        <select v-model="material" aria-label="Material"><option value="">Usual material</option><option v-for="each in MATERIALS">{{ each }}</option></select>
        <select v-model="quality" aria-label="Special ability"><option value="">No special ability</option><option v-for="each in draft.offers.qualities">{{ each }}</option></select>
      </p>
      <div class="choices-list">
        <button v-for="ware in found" :key="ware.name" @click="buy(nameOf(ware), bundleOf(ware))">
          <b>{{ nameOf(ware) }}{{ bundleOf(ware) > 1 ? " ×" + bundleOf(ware) : "" }}</b> <small>{{ nameOf(ware) === ware.name ? "" : "from " }}{{ gp(ware.cost * bundleOf(ware)) }}
            · {{ +(ware.weight * bundleOf(ware)).toFixed(2) }} lb. {{ ware.summary }}</small><mark v-if="countOf(nameOf(ware))">has {{ countOf(nameOf(ware)) }}</mark></button>
        <button v-if="filter.trim() && !found.some((ware) => ware.name === filter.trim().toLowerCase())" @click="buy(filter.trim().toLowerCase())">Add “{{ filter.trim() }}” as typed</button>
      </div>
    </section>`,
};
