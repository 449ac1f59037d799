// The map's toolbar: brushes, light, the picture underneath, and those not yet placed.
import { post } from "../requests.js";
import { openForm, run, store } from "../store.js";
import { LINE_TOOLS } from "./map_walls.js";

export default {
  props: { tool: String },
  emits: ["tool", "fit", "zoom"],
  data: () => ({ store, LINE_TOOLS }),
  computed: { board: () => store.data.board },
  methods: {
    run,
    openForm,
    async upload(event) {
      const reply = await post("/api/pictures", event.target.files[0]);
      event.target.value = "";
      if (reply.ok) openForm(`backdrop ${reply.picture} wide 30`, "Lay a picture under the map");
      else store.notice = { tone: "refusal", text: reply.error };
    },
  },
  template: `
    <div class="map-tools">
      <button v-for="(label, name) in { '': 'Play', wall: 'Wall', erase: 'Erase' }" class="toggle" :aria-pressed="tool === name" @click="$emit('tool', name)">{{ label }}</button>
      <select :value="tool in LINE_TOOLS ? tool : ''" aria-label="Draw along grid lines" @change="$emit('tool', $event.target.value)">
        <option value="">Lines</option>
        <option v-for="(label, name) in LINE_TOOLS" :value="name">{{ label }}</option>
      </select>
      <select :value="tool.startsWith('terrain') ? tool : ''" aria-label="Paint terrain" @change="$emit('tool', $event.target.value)">
        <option value="">Terrain</option>
        <option v-for="kind in board.kinds" :value="'terrain ' + kind">{{ kind }}</option>
      </select>
      <select :value="board.light" aria-label="Light" @change="run('light ' + $event.target.value)">
        <option v-for="level in ['bright', 'normal', 'dim', 'dark']" :value="level">{{ level }} light</option>
      </select>
      <button v-if="board.backdrop" class="small" @click="run('backdrop none')">No picture</button>
      <button v-else class="small" @click="$refs.file.click()">Picture…</button>
      <input ref="file" type="file" accept="image/png,image/jpeg,image/gif,image/webp" hidden @change="upload">
      <span class="gap"></span>
      <button class="small" data-repeats="always" aria-label="Zoom out" @click="$emit('zoom', 0.8)">−</button>
      <button class="small" data-repeats="always" aria-label="Zoom in" @click="$emit('zoom', 1.25)">+</button>
      <button class="small" @click="$emit('fit')">Fit</button>
      <button class="toggle widen" :aria-pressed="store.wide" @click="store.wide = !store.wide">Large</button>
      <div v-if="board.unplaced.length" class="tray">
        <span class="quiet">To place, pick one and click a square:</span>
        <button v-for="each in board.unplaced" class="toggle" :aria-pressed="tool === 'place ' + each.word" @click="$emit('tool', 'place ' + each.word)">{{ each.name }}</button>
      </div>
    </div>`,
};
