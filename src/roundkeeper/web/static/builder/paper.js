// The finished sheet, for the screen and for the printer.
import { Faults } from "./controls.js";
import { call, draft, pathOf } from "./draft.js";

const Boxes = { props: { count: Number }, template: `<span v-if="count" class="boxes"><i v-for="_ in count"></i></span>` };

const Figures = {
  props: { figures: Array },
  template: `
    <div v-if="figures.length" class="figures">
      <span v-for="figure in figures"><small>{{ figure.label }}</small><b>{{ figure.value || "&nbsp;" }}</b><small>{{ figure.note }}</small></span>
    </div>`,
};

const PaperSection = {
  components: { Boxes, Figures },
  props: { part: Object },
  template: `
    <section :class="{ minor: part.minor }">
      <h3>{{ part.title }} <small>{{ part.note }}</small> <Boxes :count="part.boxes" /></h3>
      <Figures :figures="part.figures" />
      <table v-if="part.table?.rows.length">
        <tr><th v-for="heading in part.table.headings">{{ heading }}</th></tr>
        <tr v-for="row in part.table.rows"><td v-for="(cell, index) in row" :class="{ key: index === part.table.key }">{{ cell }}</td></tr>
      </table>
      <p v-for="each in part.paragraphs"><b>{{ each.title }}</b> <small v-if="each.note">({{ each.note }})</small> <Boxes :count="each.boxes" /> {{ each.text }}</p>
    </section>`,
};

export default {
  components: { Faults, Figures, PaperSection },
  data: () => ({ draft, sheet: null, showsBlock: false }),
  watch: {
    "draft.revision": {
      immediate: true,
      async handler() {
        this.sheet = await call("GET", pathOf(draft.id, "/sheet"));
      },
    },
  },
  methods: {
    pathOf,
    print: () => print(),
    at(place) {
      return this.sheet.paper.sections.filter((section) => section.place === place);
    },
    async savePdf() {
      const response = await fetch(pathOf(draft.id, "/sheet.pdf"));
      if (!response.ok) return (draft.notice = { tone: "refusal", text: (await response.json()).error });
      Object.assign(document.createElement("a"), { href: URL.createObjectURL(await response.blob()), download: `${draft.id}.pdf` }).click();
    },
  },
  template: `
    <p class="pills">
      <button @click="print">Print</button><button v-if="!draft.isSeat" @click="savePdf">PDF</button>
      <button class="toggle" :aria-pressed="showsBlock" @click="showsBlock = !showsBlock">As a stat block</button>
      <a v-if="!draft.isSeat" :href="pathOf(draft.id, '/file')">{{ draft.id }}.toml</a>
    </p>
    <Faults />
    <pre v-if="sheet && showsBlock" class="paper">{{ sheet.statblock }}</pre>
    <article v-else-if="sheet" class="paper">
      <header><div class="gap"><h2>{{ sheet.paper.name }}</h2><p>{{ sheet.paper.subtitle }}</p></div><Figures :figures="sheet.paper.facts" /></header>
      <div v-for="place in ['front', 'side', 'back']" :class="place"><PaperSection v-for="part in at(place)" :part="part" /></div>
    </article>`,
};
