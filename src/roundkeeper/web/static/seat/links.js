// The seat's other pages, such as Pathfinder's builder.
import { store } from "../store.js";

export default {
  computed: { links: () => store.data.links },
  template: `
    <nav v-if="links.length" class="links" aria-label="Your character">
      <a v-for="link in links" :href="link.href" :class="{ due: link.is_due }">{{ link.label }}</a>
    </nav>`,
};
