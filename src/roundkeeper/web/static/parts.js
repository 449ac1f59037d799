// A number that opens into its parts.
import { store } from "./store.js";

export const Num = {
  props: { text: String, parts: Array },
  template: `
    <button v-if="parts?.length" type="button" class="num" title="Show its parts" @click.stop="show"
            @blur="hide" @keydown.esc="hide">{{ text }}</button>
    <span v-else>{{ text }}</span>`,
  methods: {
    hide() {
      store.parts = null;
    },
    show(event) {
      const box = event.currentTarget.getBoundingClientRect();
      const below = box.top < innerHeight / 2;
      const style = {
        left: `${Math.max(8, Math.min(box.left, innerWidth - 348))}px`,
        [below ? "top" : "bottom"]: `${below ? box.bottom + 4 : innerHeight - box.top + 4}px`,
      };
      store.parts = store.parts?.list === this.parts ? null : { list: this.parts, style };
    },
  },
};

export const Parts = {
  data: () => ({ store }),
  computed: {
    rows() {
      return store.parts.list.map((part) => {
        const [, value = "", label = part, why] = part.match(/^([+-]\d+) (.*?)(?:: ((?:does not|not |lost|denied|lowers).*))?$/) ?? [];
        return { value, label, why };
      });
    },
  },
  template: `
    <table v-if="store.parts" class="parts" :style="store.parts.style" role="status">
      <tr v-for="row in rows" :class="{ ignored: row.why, heading: !row.value }">
        <td>{{ row.value }}</td>
        <td>{{ row.label }}<small v-if="row.why">{{ row.why }}</small></td>
      </tr>
    </table>`,
};
