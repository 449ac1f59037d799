// Clearing the table, after a question if that ends a fight or takes something of the party's with it.
import { open, run, store } from "./store.js";

const MOST_NAMED = 12;

function named(rows) {
  const more = rows.length > MOST_NAMED ? ` and ${rows.length - MOST_NAMED} more` : "";
  const names = rows.slice(0, MOST_NAMED).map((row) => row.name);
  return names.join(", ") + more;
}

// What clearing would do, in sentences. There are none if it needs no question.
export async function consequences(keepsParty) {
  const { running, round, order } = store.data;
  const staying = order.filter((row) => keepsParty && row.side === "party");
  const leaving = order.filter((row) => !staying.includes(row));
  const stakes = await store.game.atStake(leaving.some((row) => row.side === "party"));
  if (!running && !stakes.length) return [];
  return [
    running && `The fight ends, in ${round ? `round ${round}` : "its surprise round"}.`,
    leaving.length && `Leaving: ${named(leaving)}.`,
    staying.length ? `Staying: ${named(staying)}.` : "Nobody stays.",
    ...stakes,
  ].filter(Boolean);
}

async function clear(title, command, keepsParty) {
  const lines = await consequences(keepsParty);
  if (lines.length) open("Clearing", { lines, command, deed: title }, `${title}?`);
  else run(command);
}

export const CLEARING_MENU = {
  "Clear all but the party": () => clear("Clear all but the party", "clear-table keeping party", true),
  "Clear the table": () => clear("Clear the table", "clear-table", false),
};

export default {
  props: { lines: Array, command: String, deed: String },
  data: () => ({ store }),
  methods: {
    clear() {
      store.dialog = null;
      run(this.command);
    },
  },
  template: `
    <div class="sheaf brief">
      <p v-for="line in lines">{{ line }}</p>
      <p class="line"><small class="gap">One Undo takes it back.</small>
        <button autofocus @click="store.dialog = null">Cancel</button><button class="primary" @click="clear">{{ deed }}</button></p>
    </div>`,
};
