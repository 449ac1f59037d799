// What is drawn on the map. One unit is one square.
import { sideClass, store } from "../store.js";
import { DrawnTraps } from "./traps.js";

const outline = (squares) => squares.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("");
const PAINTS = ["wall", "fog", "dim", "dark", "low-wall"];

export const Ground = {
  components: { DrawnTraps },
  data: () => ({ store }),
  computed: { board: () => store.data.board },
  methods: { outline, paint: (kind) => (PAINTS.includes(kind) ? kind : /water|river|rapids|bog|ice/.test(kind) ? "water" : "rough") },
  template: `
    <defs>
      <pattern id="grid" width="1" height="1" patternUnits="userSpaceOnUse"><path d="M1 0H0V1" class="grid-line" /></pattern>
      <pattern id="rough" width=".25" height=".25" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path d="M0 .125h.25" class="hatch" /></pattern>
      <pattern id="water" width=".5" height=".34" patternUnits="userSpaceOnUse"><path d="M0 .17q.125 -.15 .25 0t.25 0" class="wave" /></pattern>
      <pattern id="fog" width=".25" height=".25" patternUnits="userSpaceOnUse"><circle cx=".125" cy=".125" r=".07" class="droplet" /></pattern>
    </defs>
    <image v-if="board.backdrop" :href="'/api/pictures/' + encodeURIComponent(board.backdrop.picture)"
           :x="board.backdrop.at?.[0] ?? 0" :y="board.backdrop.at?.[1] ?? 0" :width="board.backdrop.squares_wide" />
    <rect x="-1000" y="-1000" width="2000" height="2000" fill="url(#grid)" />
    <path v-for="(squares, kind) in board.terrain" :d="outline(squares)" :class="'paint-' + paint(kind)"><title>{{ kind }}</title></path>
    <g v-for="zone in board.zones">
      <path :d="outline(zone.squares)" class="zone" />
      <text :x="zone.squares[0][0] + 0.1" :y="zone.squares[0][1] + 0.4" class="zone-name">{{ zone.name }}</text>
    </g>
    <DrawnTraps />
    <path :d="outline(board.reach)" class="reach" />`,
};

export const Token = {
  props: { token: Object, ghost: Boolean },
  computed: {
    isActing() {
      return this.token.id === (store.isSeat ? store.data.turn : store.data.panel?.id);
    },
    classes() {
      const { side, down, faint, word } = this.token;
      return [sideClass(side), { down, faint: faint || this.ghost, acting: this.isActing, picked: store.picked.includes(word) }];
    },
    note() {
      const { flanked, prone, height, word } = this.token;
      return [store.picked.includes(word) && "✓", flanked && "flanked", prone && "prone", height && `↑${height}`].filter(Boolean).join(" ");
    },
  },
  template: `
    <g class="token" :class="classes" :data-token="ghost ? null : token.id" :transform="'translate(' + token.x + ' ' + token.y + ') scale(' + token.size + ')'">
      <title>{{ token.name }}</title>
      <path v-if="isActing && !ghost" d="M-.05 .25v-.3h.3M.75 -.05h.3v.3M1.05 .75v.3h-.3M.25 1.05h-.3v-.3" class="turn" />
      <circle v-if="token.side === 'party'" cx=".5" cy=".5" r=".44" class="body" />
      <path v-else-if="token.side !== 'foes'" d="M.5 .01L.99 .5L.5 .99L.01 .5z" class="body" />
      <rect v-else x=".08" y=".08" width=".84" height=".84" rx=".16" class="body" />
      <text x=".5" y=".6" :style="{ fontSize: token.label.length > 2 && !token.down ? '.3px' : null }">{{ token.down ? "✕" : token.label }}</text>
      <rect v-if="!token.down" x=".22" y=".7" :width="0.56 * Math.min(1, token.health)" height=".07" rx=".03" class="life" />
      <text v-if="note" x=".5" y="1.16" class="note">{{ note }}</text>
    </g>`,
};

export const Preview = {
  props: { sketch: Object, mover: Object, squares: Array },
  computed: {
    points() {
      const half = this.mover.size / 2;
      return [[this.mover.x, this.mover.y], ...this.sketch.route].map(([x, y]) => `${x + half},${y + half}`).join(" ");
    },
  },
  methods: { outline },
  template: `
    <g class="preview">
      <path v-if="squares" :d="outline(squares)" class="aimed" />
      <template v-if="sketch?.route.length && mover">
        <polyline :points="points" class="route" :class="{ barred: sketch.obstacle }" />
        <g v-for="{ square } in sketch.provokes" :transform="'translate(' + square.join(' ') + ')'" class="provokes">
          <circle cx=".85" cy=".15" r=".24" /><text x=".85" y=".28">!</text>
        </g>
      </template>
    </g>`,
};
