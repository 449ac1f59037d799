// The map: dragging tokens, aiming, painting, panning and zooming.
import mapKeys from "./map_keys.js";
import { Ground, Preview, Token } from "./map_layers.js";
import MapTools from "./map_tools.js";
import { nextBlow } from "./toggles.js";
import { ask, finish, pick, run, store, withToggles } from "../store.js";

const MOST_PAINTED = 150; // squares in one command, to keep within the length of a line
const same = (one, other) => one?.[0] === other?.[0] && one?.[1] === other?.[1];

export default {
  components: { Ground, MapTools, Preview, Token },
  mixins: [mapKeys],
  data: () => ({ store, tool: "", view: { x: 0, y: 0, scale: 36 }, drag: null, hover: null, path: null, aimed: null }),
  computed: {
    tokens: () => store.data.board.tokens,
    actor() {
      return this.tokens.find((token) => token.id === store.data.panel?.id);
    },
    ghost() {
      const to = this.drag?.token && this.drag.to;
      return to && { ...this.drag.token, x: to[0], y: to[1] };
    },
    caption() {
      if (!this.path) return this.cursor ? this.cursorCaption : this.hover?.join(",");
      const foes = this.path.provokes.flatMap((each) => each.by);
      return [this.path.label, foes.length && `provokes ${foes.join(", ")}`, this.path.obstacle].filter(Boolean).join(" · ");
    },
  },
  watch: {
    "store.armed"() {
      this.path = this.aimed = null;
      this.tool = "";
    },
  },
  mounted() {
    new ResizeObserver(() => this.moved || this.fit()).observe(this.$refs.svg);
  },
  methods: {
    fit() {
      const { width, height } = this.$refs.svg?.getBoundingClientRect() ?? {};
      if (!width) return;
      const corners = this.tokens.flatMap(({ x, y, size }) => [[x, y], [x + size - 1, y + size - 1]]);
      const squares = [...corners, ...Object.values(store.data.board.terrain).flat()];
      const span = (axis) => squares.reduce(([low, high], each) => [Math.min(low, each[axis]), Math.max(high, each[axis] + 1)], [Infinity, -Infinity]);
      const [[left, right], [top, bottom]] = squares.length ? [span(0), span(1)] : [[0, 16], [0, 8]];
      const scale = Math.max(6, Math.min(48, width / (right - left + 1), height / (bottom - top + 0.4)));
      this.view = { scale, x: (width - (left + right) * scale) / 2, y: (height - (top + bottom) * scale) / 2 };
      this.moved = false;
    },
    zoom(factor, event) {
      const box = this.$refs.svg.getBoundingClientRect();
      const [x, y] = event ? [event.clientX - box.left, event.clientY - box.top] : [box.width / 2, box.height / 2];
      const scale = Math.max(6, Math.min(120, this.view.scale * factor));
      const ratio = scale / this.view.scale;
      this.view = { scale, x: x - (x - this.view.x) * ratio, y: y - (y - this.view.y) * ratio };
      this.moved = true;
    },
    pointAt(event) {
      const box = this.$refs.svg.getBoundingClientRect();
      return [(event.clientX - box.left - this.view.x) / this.view.scale, (event.clientY - box.top - this.view.y) / this.view.scale];
    },
    squareAt(event) {
      return this.pointAt(event).map(Math.floor);
    },
    // Only the acting creature moves by the rules; the GM simply puts any other down.
    walks(token) {
      return store.data.running && token.id === this.actor?.id;
    },
    down(event) {
      if (event.button === 2) return;
      const square = this.squareAt(event);
      const token = this.tokens.find((each) => each.id === event.target.closest("[data-token]")?.dataset.token);
      this.$refs.svg.setPointerCapture(event.pointerId);
      this.cursor = null;
      const pan = { pan: [event.clientX - this.view.x, event.clientY - this.view.y], from: [event.clientX, event.clientY] };
      this.drag = (event.button === 0 && this.grasp(square, token)) || pan;
    },
    // A stroke of the brush, or a token to carry. The bare floor gives nothing.
    grasp(square, token) {
      if (this.tool) return this.tool.startsWith("place") ? null : { painted: [square] };
      const aims = ["square", "area"].includes(store.armed?.needs);
      return token && !aims ? { token, grip: [square[0] - token.x, square[1] - token.y], via: [], to: null } : null;
    },
    move(event) {
      const { drag } = this;
      if (drag?.pan) {
        drag.panned ||= Math.hypot(event.clientX - drag.from[0], event.clientY - drag.from[1]) > 4;
        if (drag.panned) Object.assign(this.view, { x: event.clientX - drag.pan[0], y: event.clientY - drag.pan[1] });
        this.moved ||= drag.panned;
      }
      this.enter(this.squareAt(event));
    },
    enter(square) {
      const [drag, isNew] = [this.drag, !same(square, this.hover)];
      this.hover = square;
      if (drag?.pan) return;
      if (drag?.painted) {
        if (drag.painted.length < MOST_PAINTED && !drag.painted.some((each) => same(each, square))) drag.painted.push(square);
      } else if (drag?.token && isNew) {
        const to = [square[0] - drag.grip[0], square[1] - drag.grip[1]];
        drag.to = same(to, [drag.token.x, drag.token.y]) ? null : to;
        drag.left = true;
        if (this.walks(drag.token)) this.show("path", () => drag.to && ask("path", drag.token.id, [...drag.via, drag.to], ""));
      } else if (isNew && store.armed?.needs === "square") {
        this.show("path", () => ask("path", this.actor?.id, [square], store.armed.command));
      } else if (isNew && store.armed?.needs === "area") {
        this.show("aimed", () => ask("area", store.armed.command.replace("{}", square.join(","))));
      }
    },
    // One preview is asked for at a time, and only the newest wish is kept meanwhile.
    async show(what, request) {
      this.wish = [what, request];
      if (this.asking) return;
      this.asking = true;
      while (this.wish) {
        const [name, next] = this.wish;
        this.wish = null;
        const answer = this.drag || store.armed ? await next() : null;
        this[name] = this.drag || store.armed ? answer : null;
      }
      this.asking = false;
    },
    addWaypoint() {
      if (this.drag?.to) this.drag.via.push(this.drag.to);
    },
    up(event) {
      if (event.button !== 2 && this.drag) this.release(this.drag, this.squareAt(event));
    },
    release(drag, square) {
      this.drag = this.path = null;
      if (drag.painted) run(`${this.tool} ${drag.painted.map((each) => each.join(",")).join(" ")}`);
      else if (drag.to && this.walks(drag.token)) this.walk([...drag.via, drag.to], "");
      else if (drag.to) run(`place ${drag.token.word} ${drag.to.join(",")}`);
      else if (drag.token && !drag.left) this.clickToken(drag.token);
      else if (!drag.token && !drag.panned) this.clickSquare(square);
    },
    async walk(squares, verb) {
      const path = await ask("path", this.actor?.id, squares, verb);
      if (path) run(path.command);
    },
    // With nothing armed, a click on a foe is an attack if one can be made, and otherwise only a look.
    async clickToken(token) {
      const { panel, running } = store.data;
      if (!store.armed && running && panel.canAct && token.side !== panel.side && !token.down) {
        const offers = panel.groups.find((group) => group.name === "Attack")?.offers ?? [];
        const attacks = offers.filter((offer) => / attack \{\}/.test(offer.command));
        const next = nextBlow(panel);
        const obstacles = next ? {} : await ask("obstacles", panel.id);
        store.armed = next ?? attacks.find((offer) => !obstacles[offer.command]) ?? null;
      }
      pick(token);
    },
    clickSquare(square) {
      if (this.tool.startsWith("place")) {
        run(`${this.tool} ${square.join(",")}`);
        this.tool = "";
      } else if (store.armed?.needs === "square") this.walk([square], withToggles(store.armed));
      else if (store.armed?.needs === "area") finish(square.join(","));
    },
    inspect(event) {
      const id = event.target.closest("[data-token]")?.dataset.token;
      if (this.drag) this.addWaypoint();
      else if (id) ask("select", id);
    },
  },
  template: `
    <div class="map">
      <MapTools :tool="tool" @tool="tool = $event" @fit="fit" @zoom="zoom" />
      <div class="canvas">
        <svg ref="svg" tabindex="0" role="application" aria-label="Map. Arrows move, Space takes hold, Enter lets go or clicks."
             :data-grain="view.scale" :class="{ painting: tool || store.armed }" @pointerdown="down" @pointermove="move" @pointerup="up"
             @pointercancel="drag = path = null" @pointerleave="hover = null" @contextmenu.prevent="inspect"
             @focus="onFocus" @blur="cursor = null" @keydown="onKey"
             @keydown.esc="drag = path = null; tool = ''" @wheel.prevent="zoom($event.deltaY < 0 ? 1.12 : 0.89, $event)">
          <g class="world" :transform="'translate(' + view.x + ' ' + view.y + ') scale(' + view.scale + ')'">
            <Ground />
            <Token v-for="token in tokens" :key="token.id" :token="token" />
            <Token v-if="ghost" :token="ghost" ghost />
            <Preview :path="path" :mover="actor" :squares="drag?.painted ?? aimed" />
            <rect v-if="cursor" class="cursor" :x="cursor[0]" :y="cursor[1]" width="1" height="1" />
          </g>
        </svg>
        <output v-if="caption" class="caption" :class="{ barred: path?.obstacle, provoking: path?.provokes.length }">{{ caption }}</output>
      </div>
    </div>`,
};
