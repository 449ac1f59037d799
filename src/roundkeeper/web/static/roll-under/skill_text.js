// A skill in words, as the panel, the list and the editor show it.
export default {
  props: { line: Object },
  template: `
    <small><b>{{ line.cost }}</b>{{ ["", ...line.tags].join(" · ") }}</small>
    <span>{{ line.effect || line.notes || "The GM applies it." }} <small>{{ line.criticals }}</small></span>`,
};
