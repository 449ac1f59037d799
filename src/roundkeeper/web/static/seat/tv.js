// The TV: a seat that only watches. All of it is on one screen, in type for across the room.
import { store } from "../store.js";

const ROWS = 10; // of the order, in a column
const MOST_COLUMNS = 3; // where there is no map
const LINES = 16; // of the log; the style sheet hides those that do not fit

// From the one acting onward, so that the end which is cut off is the end that matters least.
function queueOf({ order, creatures, turn, next }) {
  const first = Math.max(0, order.indexOf(turn ?? next));
  const rows = [...order.slice(first), ...order.slice(0, first)].map((id) => ({ ...creatures[id], id }));
  const isGone = (row) => row.down && row.side !== "party" && row.id !== turn;
  return [...rows.filter((row) => !isGone(row)), ...rows.filter(isGone)];
}

// If some must be left off, the characters are the last to go, and before them the next few.
function fitted(rows, room, { next, characters }) {
  if (rows.length <= room) return rows;
  const urgency = (row, at) => {
    if (at === 0 || row.id === next) return -1;
    if (characters.includes(row.id)) return characters.indexOf(row.id);
    return characters.length + (at < 4 ? 0 : row.side === "party" ? 1 : 2);
  };
  const ranked = rows.map((row, at) => ({ row, urgency: urgency(row, at) })).sort((a, b) => a.urgency - b.urgency);
  const kept = new Set(ranked.slice(0, room - 1).map(({ row }) => row));
  return rows.filter((row) => kept.has(row));
}

export default {
  props: { trouble: String },
  computed: {
    view: () => store.data,
    battleMap: () => (store.data.board?.tokens.length ? store.game.Map : null),
    queue: () => queueOf(store.data),
    columns() {
      return this.battleMap ? 1 : Math.max(1, Math.min(MOST_COLUMNS, Math.ceil(this.queue.length / ROWS)));
    },
    rows() {
      return fitted(this.queue, this.columns * ROWS, this.view);
    },
    leftOff() {
      const rest = this.queue.filter((row) => !this.rows.includes(row));
      const down = rest.filter((row) => row.down).length;
      return [rest.length > down && `${rest.length - down} more`, down && `${down} down`].filter(Boolean).join(", ");
    },
    heading() {
      const { running, turn, creatures } = this.view;
      if (!running) return "Between encounters";
      return turn ? `${creatures[turn].name}'s turn` : "The GM is acting";
    },
    // Newest first. Beside a map there is room for few, and the header already tells of turns and rounds.
    lines() {
      const isBrief = this.battleMap && this.view.running;
      const lines = this.view.log.filter((line) => !isBrief || line.tone !== "heading");
      return lines.slice(-LINES).reverse();
    },
  },
  methods: { kind: (row) => (row?.side === "party" ? "party" : "foes") },
  template: `
    <div class="tv" :class="['columns-' + columns, { mapped: battleMap }]">
      <header :class="view.turn && kind(view.creatures[view.turn])">
        <h1 id="turn" aria-live="polite">{{ heading }}</h1>
        <p v-if="view.next" id="next"><small>Next</small><b>{{ view.creatures[view.next].name }}</b></p>
        <p v-if="view.running" id="round"><small>Round</small><b>{{ view.round || "Surprise" }}</b></p>
        <p v-if="view.clock" id="clock"><small>Clock</small><b>{{ view.clock }}</b></p>
      </header>
      <main>
        <ol id="order" aria-label="At the table">
          <li v-for="row in rows" :key="row.id" :class="[kind(row), { acting: row.id === view.turn, down: row.down }]">
            <b><i class="side" :class="kind(row)" role="img" :aria-label="row.side === 'party' ? 'party' : 'not of the party'"></i>{{ row.name }}</b>
            <mark v-if="row.id === view.turn">acting</mark>
            <mark v-else-if="row.id === view.next" class="next">next</mark>
            <small>{{ row.health }}<em v-for="name in row.conditions"> · {{ name }}</em></small>
          </li>
          <li v-if="leftOff" class="more">and {{ leftOff }}</li>
        </ol>
        <div v-if="battleMap" id="map"><component :is="battleMap" still far /></div>
        <ol id="log" aria-label="What happened, newest first"><li v-for="line in lines" :class="line.tone">{{ line.text }}</li></ol>
        <p v-if="trouble" class="trouble" role="alert">{{ trouble }}</p>
      </main>
    </div>`,
};
