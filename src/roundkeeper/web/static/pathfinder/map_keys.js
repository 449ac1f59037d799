// The map by keyboard. A cursor stands in for the pointer: Space takes hold, and Enter lets go or clicks.
import { store } from "../store.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const covers = ({ x, y, size }, square) => [square[0] - x, square[1] - y].every((offset) => offset >= 0 && offset < size);

export default {
  data: () => ({ cursor: null }),
  computed: {
    pointed() {
      return this.cursor && this.tokens.findLast((token) => covers(token, this.cursor));
    },
    cursorCaption() {
      const hint = this.drag ? "Enter lets go" : this.pointed && !store.armed && !this.tool && "Space picks up";
      return [this.cursor.join(","), this.pointed?.name, hint].filter(Boolean).join(" · ");
    },
  },
  methods: {
    onFocus() {
      if (this.$refs.svg.matches(":focus-visible")) this.putCursor(this.startingSquare());
    },
    startingSquare() {
      const token = this.actor ?? this.tokens[0];
      return token ? [token.x, token.y] : [0, 0];
    },
    putCursor(square) {
      this.cursor = square;
      const { width, height } = this.$refs.svg.getBoundingClientRect();
      const { x, y, scale } = this.view;
      const inSight = (offset, at, room) => Math.max(-at * scale, Math.min(offset, room - (at + 1) * scale));
      Object.assign(this.view, { x: inSight(x, square[0], width), y: inSight(y, square[1], height) });
      this.enter(square);
    },
    onKey(event) {
      const step = STEPS[event.key];
      if (step) {
        const from = this.cursor ?? this.hover ?? this.startingSquare();
        this.putCursor(from.map((at, axis) => at + step[axis] * (event.shiftKey ? 5 : 1)));
      } else if (event.key === " " && this.drag) {
        this.addWaypoint();
      } else if (event.key === " " && this.cursor) {
        this.drag = store.armed ? null : this.grasp(this.cursor, this.pointed);
        if (!this.drag) this.press();
      } else if (event.key === "Enter" && this.cursor && !store.picked.length && !event.ctrlKey && !event.metaKey) {
        this.press();
      } else return;
      event.preventDefault();
      event.stopPropagation();
    },
    press() {
      this.release(this.drag ?? this.grasp(this.cursor, this.pointed) ?? {}, this.cursor);
    },
  },
};
