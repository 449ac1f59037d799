// The initiative order. While an offer waits for its target, each row shows the chance against it.
import { Hidden } from "../creature_menu.js";
import { openForm, pick, run, sideClass, store } from "../store.js";

export const Uses = {
  props: { left: Number, all: Number },
  template: `<span class="ru-uses" role="img" :aria-label="left + ' of ' + all + ' uses left'" :title="left + ' of ' + all + ' uses left'">
    {{ "◆".repeat(left) + "◇".repeat(Math.max(0, all - left)) }}</span>`,
};

export default {
  components: { Hidden, Uses },
  data: () => ({ store }),
  computed: { acting: () => store.data.order.find((row) => row.acting)?.id },
  watch: {
    acting: {
      flush: "post",
      handler() {
        if (innerWidth > 900) this.$el.querySelector(".acting")?.scrollIntoView({ block: "nearest" });
      },
    },
  },
  methods: {
    pick,
    openForm,
    sideClass,
    addFoe: () => openForm('add "" foe'),
    share: (row) => row.hp / row.maxHp,
    effectsOf: (row) => row.effects.filter((effect) => !row.conditions.includes(effect.name)),
    setCount(row, event) {
      const count = event.target.value.trim();
      event.target.value = row.initiative ?? "";
      event.target.blur();
      if (count) run(`initiative ${row.word} ${count}`);
    },
  },
  template: `
    <section class="order" :class="{ targeting: store.armed }" aria-label="Initiative order">
      <ol>
        <li v-for="row in store.data.order" :key="row.id" :data-id="row.id" @click="pick(row)"
            :class="[sideClass(row.side), { acting: row.acting, down: row.out, shown: row.id === store.data.panel.id,
                     picked: store.picked.includes(row.word) }]">
          <input class="count" :value="row.initiative" inputmode="numeric" placeholder="–" :disabled="!!store.armed"
                 :aria-label="'Initiative of ' + row.name" @click.stop="$event.target.select()" @change="setCount(row, $event)">
          <button class="name" :aria-current="row.acting">{{ row.name }} <small>{{ row.id }}</small></button>
          <span class="ac">
            <b v-if="store.armed?.against[row.id]" class="ru-chance">{{ store.armed.against[row.id] }}</b>
            <Uses v-else-if="row.uses" :left="row.usesLeft" :all="row.uses" />
          </span>
          <span class="bar"><i :style="{ width: share(row) * 100 + '%' }" :class="{ low: share(row) <= 0.5, lower: share(row) <= 0.25 }"></i></span>
          <span class="hp"><b>{{ row.hp }}</b><small>/{{ row.maxHp }}</small></span>
          <span v-if="row.hidden || row.out || row.effects.length || row.engaged.length" class="chips">
            <Hidden :row="row" />
            <span v-if="row.out" class="chip condition">out of the fight</span>
            <span v-for="name in row.conditions" class="chip condition">{{ name }}</span>
            <span v-for="effect in effectsOf(row)" class="chip" :title="effect.text">{{ effect.name }}</span>
            <small v-if="row.engaged.length">engaged: {{ row.engaged.join(", ") }}</small>
          </span>
        </li>
      </ol>
      <footer>
        <button @click="openForm('add')">Character <kbd>A</kbd></button>
        <button @click="addFoe">Foe</button>
        <button @click="openForm('skill')">New skill</button>
      </footer>
    </section>`,
};
