// A button with a short menu of actions. Unlike a <select>, it does nothing while the arrow keys pass over them.
export default {
  props: { actions: Object, groups: Object, label: String }, // each action by its label; or such actions, by heading
  mounted() {
    // As its invoker, the button does not close the menu again under a second click.
    Object.assign(this.$el.firstElementChild, { popoverTargetElement: this.$refs.menu, popoverTargetAction: "show" });
  },
  methods: {
    show(event) {
      const { menu } = this.$refs;
      const button = event.currentTarget.getBoundingClientRect();
      menu.showPopover();
      const within = (place, size, most) => `${Math.max(4, Math.min(place, most - size - 4))}px`;
      menu.style.left = within(button.left, menu.offsetWidth, innerWidth);
      menu.style.top = within(button.bottom + 2, menu.offsetHeight, innerHeight);
      menu.querySelector("button").focus();
    },
    choose(action) {
      this.$refs.menu.hidePopover();
      action();
    },
  },
  template: `
    <span class="dropdown" @click.stop>
      <button type="button" :aria-label="label" @click="show"><slot /></button>
      <menu ref="menu" popover :class="{ grouped: groups }" @keydown.esc.stop>
        <li v-for="(group, heading) in groups"><h3>{{ heading }}</h3>
          <button v-for="(action, text) in group" type="button" @click="choose(action)">{{ text }}</button></li>
        <li v-for="(action, text) in actions"><button type="button" @click="choose(action)">{{ text }}</button></li>
      </menu>
    </span>`,
};
