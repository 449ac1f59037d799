// Spells known, in the book, and prepared.
import { withNumeral } from "../numerals.js";
import { Faults, Stepper } from "./controls.js";
import { draft, edit } from "./draft.js";

const Book = {
  components: { Stepper },
  props: { book: Object },
  data: () => ({ chosenLevel: null, metamagic: "" }),
  computed: {
    chosen() {
      return { known: [], prepared: [], extra: [], ...draft.build.spells[this.book.name] };
    },
    shown() {
      const levels = this.book.levels;
      return levels.find((each) => each.level === this.chosenLevel) ?? levels.at(-1);
    },
    extra() {
      return this.chosen.extra.find((name) => this.shown.extra.includes(name)) ?? "";
    },
    altered() {
      return [...new Set(this.chosen.prepared)].filter((entry) => this.book.metamagic.includes(entry.split(" ")[0]));
    },
  },
  methods: {
    withNumeral,
    entryFor(spell) {
      return `${this.metamagic} ${spell.name}`.trim();
    },
    count(list, entry) {
      return this.chosen[list].filter((each) => each.toLowerCase() === entry).length;
    },
    withCount(list, entry, count) {
      return [...this.chosen[list].filter((each) => each.toLowerCase() !== entry), ...Array(count).fill(entry)];
    },
    set(lists) {
      edit((build) => (build.spells[this.book.name] = { ...this.chosen, ...lists }));
    },
    // Preparing a spell writes it in the book.
    learning(name, level) {
      return this.book.has_book && level && name ? { known: this.withCount("known", name, 1) } : {};
    },
    prepare(spell, count) {
      this.set({ prepared: this.withCount("prepared", this.entryFor(spell), count), ...this.learning(count && spell.name, this.shown.level) });
    },
    setExtra(name) {
      this.set({ extra: [...this.chosen.extra.filter((each) => each !== this.extra), name].filter(Boolean), ...this.learning(name, 1) });
    },
  },
  template: `
    <h2 class="named">{{ book.name }} <small>caster level {{ book.caster_level }}</small></h2>
    <nav class="pills">
      <button v-for="each in book.levels" class="toggle" :aria-pressed="each === shown" @click="chosenLevel = each.level">
        Level {{ each.level }}: {{ each.used }}/{{ each.most }}<i v-if="each.used !== each.most" class="dot"></i></button>
    </nav>
    <template v-if="shown">
      <p class="pills">
        <span class="quiet">{{ shown.level ? shown.slots + " a day" : "At will" }}.
          {{ book.is_known ? "Tick those known." : book.has_book && shown.level ? "Tick those in the book, and count those prepared." : "Count those prepared." }}</span>
        <select v-if="shown.extra.length" aria-label="Domain or school slot" :value="extra" @change="setExtra($event.target.value)">
          <option value="">Domain or school slot…</option><option v-for="name in shown.extra" :value="name">Extra slot: {{ withNumeral(name) }}</option></select>
        <select v-if="book.metamagic.length && !book.is_known" v-model="metamagic" aria-label="Metamagic">
          <option value="">No metamagic</option><option v-for="word in book.metamagic">{{ word }}</option></select>
        <button v-for="entry in altered" class="toggle" aria-pressed="true" @click="set({ prepared: withCount('prepared', entry, 0) })">{{ count("prepared", entry) }} {{ withNumeral(entry) }} ×</button>
      </p>
      <ul class="rows">
        <li v-for="spell in shown.spells" :key="spell.name">
          <label class="gap">
            <input v-if="book.is_known || (book.has_book && shown.level)" type="checkbox" :disabled="spell.free" :checked="spell.free || count('known', spell.name) > 0"
                   @change="set({ known: withCount('known', spell.name, Number($event.target.checked)) })">
            <b class="named">{{ withNumeral(spell.name) }}</b><mark v-if="book.opposed.includes(spell.school)">two slots</mark> <small>{{ spell.summary }}</small>
          </label>
          <Stepper v-if="!book.is_known" :label="spell.name" :value="count('prepared', entryFor(spell))" :least="0" :most="12" @set="prepare(spell, $event)" />
        </li>
      </ul>
    </template>`,
};

export default {
  components: { Book, Faults },
  data: () => ({ draft }),
  template: `
    <Faults :steps="['spells']" counted />
    <Book v-for="book in draft.view.books" :key="book.name" :book="book" />`,
};
