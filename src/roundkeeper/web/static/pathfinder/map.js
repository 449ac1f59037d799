// The map: dragging tokens, aiming, painting, panning and zooming.
import { viewFromAfar } from "./map_afar.js";
import mapKeys from "./map_keys.js";
import { Ground, Preview, Token } from "./map_layers.js";
import MapTools from "./map_tools.js";
import { drawLine, extendLine, LINE_TOOLS, linesAlong, pathOf, Walls } from "./map_walls.js";
import { extend, paint, strokeFrom } from "./strokes.js";
import { nextBlow } from "./toggles.js";
import { ask, run, store } from "../store.js";
import { choose, isOnMap, pick, sketchAt, take, tryOut } from "../walk.js";

const LEAST_AROUND = 3; // squares that a phone shows on each side of its character while it aims
const MOST_AROUND = 9; // so that a finger can still hit one
const same = (one, other) => one?.[0] === other?.[0] && one?.[1] === other?.[1];

export default {
  components: { Ground, MapTools, Preview, Token, Walls },
  mixins: [mapKeys],
  props: {
    still: Boolean, // it is only looked at, so a finger on it scrolls the page
    far: Boolean, // it is read from across the room
  },
  data: () => ({ store, tool: "", view: { x: 0, y: 0, scale: 36 }, drag: null, hover: null, dragged: null }),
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
      if (store.tried) return "";
      if (!this.sketch) return this.cursor ? this.cursorCaption : !store.isSeat && this.hover?.join(",");
      return [this.sketch.label, this.sketch.warning, this.sketch.obstacle].filter(Boolean).join(" · ");
    },
    takesCorners() {
      return this.tool in LINE_TOOLS || store.step?.kind === "corner";
    },
    aimedLines() {
      const anchor = store.step?.anchor;
      const stroke = this.drag?.corners ?? (this.tool in LINE_TOOLS && this.hover && [this.hover]);
      return pathOf(stroke ? linesAlong(stroke) : [...(this.sketch?.lines ?? []), ...(anchor ? [[anchor, anchor]] : [])]);
    },
    sketch() {
      return this.drag ? (this.dragged?.sketch ?? store.sketch) : store.sketch;
    },
  },
  watch: {
    "store.armed"() {
      this.tool = "";
    },
    tokens() {
      if (this.still && !this.moved) this.fit();
    },
  },
  mounted() {
    new ResizeObserver(() => this.moved || this.fit()).observe(this.$refs.svg);
  },
  methods: {
    fit() {
      const { width, height } = this.$refs.svg?.getBoundingClientRect() ?? {};
      if (!width) return;
      if (this.far) {
        this.view = viewFromAfar(this.tokens, store.data.turn ?? store.data.next, width, height);
        return;
      }
      const margin = store.isSeat ? (this.still ? 1 : 2) : 0;
      const corners = this.tokens.flatMap(({ x, y, size }) => [[x - margin, y - margin], [x + size - 1 + margin, y + size - 1 + margin]]);
      const reach = store.isSeat && this.actor && !this.still ? Math.max(LEAST_AROUND, Math.min(MOST_AROUND, store.step?.reach ?? 0)) : 0;
      const around = reach ? [-reach, reach].map((by) => [this.actor.x + by, this.actor.y + by]) : [];
      const squares = [...corners, ...around, ...(reach ? [] : [...Object.values(store.data.board.terrain).flat(), ...store.data.board.walls.flatMap((wall) => wall.lines.flat())])];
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
    roll(event) {
      if (this.still) return;
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.12 : 0.89, event);
    },
    pointAt(event) {
      const box = this.$refs.svg.getBoundingClientRect();
      return [(event.clientX - box.left - this.view.x) / this.view.scale, (event.clientY - box.top - this.view.y) / this.view.scale];
    },
    squareAt(event) {
      return this.pointAt(event).map(this.takesCorners ? (each) => Math.floor(each + 0.5) : Math.floor);
    },
    // Only the acting creature moves by the rules; the GM simply puts any other down.
    walks(token) {
      return store.data.running && token.id === this.actor?.id;
    },
    down(event) {
      if (event.button === 2 || this.still) return;
      const square = this.squareAt(event);
      const token = this.tokens.find((each) => each.id === event.target.closest("[data-token]")?.dataset.token);
      this.$refs.svg.setPointerCapture(event.pointerId);
      this.cursor = null;
      const pan = { pan: [event.clientX - this.view.x, event.clientY - this.view.y], from: [event.clientX, event.clientY] };
      this.drag = (event.button === 0 && this.grasp(square, token)) || pan;
      Object.assign(this.drag, { point: this.pointAt(event), door: event.target.dataset.door });
    },
    // A stroke of the brush, or a token to carry. The bare floor gives nothing.
    grasp(square, token) {
      if (this.tool in LINE_TOOLS) return { corners: [square], point: [square[0], square[1] + 0.5] };
      if (this.tool) return this.tool.startsWith("place") ? null : strokeFrom(square);
      return token && !isOnMap(store.step) && !store.isSeat ? { token, grip: [square[0] - token.x, square[1] - token.y], via: [], to: null } : null;
    },
    move(event) {
      const { drag } = this;
      if (drag?.pan) {
        drag.panned ||= Math.hypot(event.clientX - drag.from[0], event.clientY - drag.from[1]) > 4;
        if (drag.panned) Object.assign(this.view, { x: event.clientX - drag.pan[0], y: event.clientY - drag.pan[1] });
        this.moved ||= drag.panned;
      }
      if (!this.still) this.enter(this.squareAt(event), event.pointerType === "mouse" && !store.isSeat);
    },
    enter(square, hovers = true) {
      const [drag, isNew] = [this.drag, !same(square, this.hover)];
      this.hover = square;
      if (drag?.pan) return;
      if (drag?.corners) {
        extendLine(drag, square);
      } else if (drag?.painted) {
        extend(drag, square);
      } else if (drag?.token && isNew) {
        const to = [square[0] - drag.grip[0], square[1] - drag.grip[1]];
        drag.to = same(to, [drag.token.x, drag.token.y]) ? null : to;
        drag.left = true;
        if (this.walks(drag.token)) this.preview(() => this.showDrag(drag));
      } else if (isNew && hovers && !store.tried) {
        this.preview(() => this.showAim(square));
      }
    },
    // One preview is asked for at a time, and only the newest wish is kept meanwhile.
    async preview(show) {
      this.wish = show;
      if (this.asking) return;
      this.asking = true;
      while (this.wish) {
        const next = this.wish;
        this.wish = null;
        await next();
      }
      this.asking = false;
    },
    async showDrag(drag) {
      const dragged = drag.to && (await ask("drag", drag.token.id, [...drag.via, drag.to]));
      if (this.drag) this.dragged = dragged;
    },
    async showAim(square) {
      const { step, picks } = store;
      const sketch = isOnMap(step) && (await sketchAt(square));
      if (sketch && store.picks === picks && !store.tried) store.sketch = sketch;
    },
    addWaypoint() {
      if (this.drag?.to) this.drag.via.push(this.drag.to);
    },
    up(event) {
      if (event.button !== 2 && this.drag) this.release(this.drag, this.squareAt(event), event.pointerType !== "mouse" || store.isSeat);
    },
    release(drag, square, isTap = false) {
      this.drag = this.dragged = null;
      if (drag.corners) drawLine(this.tool, drag);
      else if (drag.door && !drag.panned && !store.armed && !this.tool) run(drag.door);
      else if (drag.painted) paint(this.tool, drag);
      else if (drag.to && this.walks(drag.token)) this.walk([...drag.via, drag.to]);
      else if (drag.to) run(`place ${drag.token.word} ${drag.to.join(",")}`);
      else if (drag.token && !drag.left) this.clickToken(drag.token);
      else if (!drag.token && !drag.panned) this.clickSquare(square, isTap);
    },
    async walk(squares) {
      const dragged = await ask("drag", this.actor?.id, squares);
      if (dragged) run(dragged.command);
    },
    // With nothing armed, a click on a foe is an attack if one can be made, and otherwise only a look.
    async clickToken(token) {
      const { panel, running } = store.data;
      if (!store.armed && running && panel.canAct && token.side !== panel.side && !token.down) {
        const offers = panel.groups.find((group) => group.name === "Attack")?.offers ?? [];
        const attacks = offers.filter((offer) => / attack \{\}/.test(offer.command));
        const next = nextBlow(panel);
        const obstacles = next ? {} : await ask("obstacles", panel.id);
        const attack = next ?? attacks.find((offer) => !obstacles[offer.command]);
        if (attack) take(attack);
      }
      pick(token);
    },
    clickSquare(square, isTap) {
      if (this.tool.startsWith("place")) {
        run(`${this.tool} ${square.join(",")}`);
        this.tool = "";
      } else if (isOnMap(store.step) && isTap) tryOut(square);
      else if (isOnMap(store.step)) choose([square.join(",")]);
    },
    inspect(event) {
      const id = event.target.closest("[data-token]")?.dataset.token;
      if (this.drag) this.addWaypoint();
      else if (id) ask("select", id);
    },
  },
  template: `
    <div class="map" :class="{ still }">
      <MapTools v-if="!store.isSeat" :tool="tool" @tool="tool = $event" @fit="fit" @zoom="zoom" />
      <div class="canvas">
        <svg ref="svg" :tabindex="still ? null : 0" :role="still ? 'img' : 'application'"
             :aria-label="still ? 'The map' : 'Map. Arrows move, Space takes hold, Enter lets go or clicks.'"
             :data-grain="view.scale" :class="{ painting: tool || store.armed }" @pointerdown="down" @pointermove="move" @pointerup="up"
             @pointercancel="drag = dragged = null" @pointerleave="hover = null" @contextmenu.prevent="inspect"
             @focus="onFocus" @blur="cursor = null" @keydown="onKey"
             @keydown.esc="drag = dragged = null; tool = ''" @wheel="roll">
          <g class="world" :transform="'translate(' + view.x + ' ' + view.y + ') scale(' + view.scale + ')'">
            <Ground />
            <Walls />
            <Token v-for="token in tokens" :key="token.id" :token="token" />
            <Token v-if="ghost" :token="ghost" ghost />
            <Preview :sketch="sketch" :mover="actor" :squares="drag?.painted ?? sketch?.area" />
            <path v-if="aimedLines" :d="aimedLines" class="aimed-line" :class="{ barred: sketch?.obstacle }" />
            <rect v-if="store.tried && !takesCorners" class="cursor" :x="store.tried[0]" :y="store.tried[1]" width="1" height="1" />
            <rect v-if="cursor" class="cursor" :x="cursor[0] - takesCorners / 2" :y="cursor[1] - takesCorners / 2" width="1" height="1" />
          </g>
        </svg>
        <output v-if="caption" class="caption" :class="{ barred: sketch?.obstacle, provoking: sketch?.warning }">{{ caption }}</output>
        <div v-if="store.isSeat && !still" class="zooms">
          <button data-repeats="always" aria-label="Zoom out" @click="zoom(0.7)">−</button>
          <button data-repeats="always" aria-label="Zoom in" @click="zoom(1.4)">+</button>
        </div>
      </div>
    </div>`,
};
