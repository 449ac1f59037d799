// The skill uses that a creature has left.
export default {
  props: { left: Number, all: Number },
  computed: { words: ({ left, all }) => `${left} of ${all} uses left` },
  template: `<span class="ru-uses" role="img" :aria-label="words" :title="words">{{ "◆".repeat(left) + "◇".repeat(Math.max(0, all - left)) }}</span>`,
};
