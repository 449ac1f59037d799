// The characters in the folder, and the ways to a new one.
import { call, draft, openCharacter, pathOf } from "./draft.js";

export default {
  data: () => ({ draft, listing: null, className: "fighter", level: 1 }),
  computed: {
    isOffered: ({ listing }) => !draft.isSeat || listing.characters.some((each) => each.id === "new"),
  },
  created() {
    this.load();
  },
  methods: {
    openCharacter,
    async load() {
      this.listing = await call("GET", "/api/characters");
    },
    async create(how) {
      const reply = await call("POST", "/api/characters", how);
      if (reply) await openCharacter(reply.id);
    },
    async upload(event) {
      const [file] = event.target.files;
      const read = file && (await call("POST", `/api/text?name=${encodeURIComponent(file.name)}`, file));
      if (read) await this.create({ text: read.text });
      event.target.value = "";
    },
    async remove(character) {
      const reply = await call("DELETE", pathOf(character.id));
      if (reply) draft.notice = { tone: "info", text: `${character.name} was moved to ${reply.moved_to}.` };
      this.load();
    },
  },
  template: `
    <main v-if="listing && isOffered" class="step">
      <p class="pills"><button class="primary" @click="create({})">New character</button>
        <button v-if="!draft.isSeat" @click="$refs.file.click()">Open a file…</button><input ref="file" hidden type="file" accept=".toml" @change="upload"></p>
      <p v-for="fault in listing.homebrew_faults" class="problems">{{ fault }}</p>
      <ul v-if="listing.characters.length && !draft.isSeat" class="rows">
        <li v-for="each in listing.characters" :key="each.id">
          <span v-if="each.error" class="gap problems">{{ each.error }}</span>
          <button v-else class="gap plain" @click="openCharacter(each.id)"><b>{{ each.name }}</b> <small>{{ each.summary }}</small>
            <mark v-if="each.illegal">breaks a rule</mark><mark v-else-if="each.open">unfinished</mark></button>
          <button class="small" :aria-label="'Remove ' + each.name" @click="remove(each)">Remove</button>
        </li>
      </ul>
      <h3>Or start from a ready-made one</h3>
      <div class="cards">
        <button v-for="each in listing.ready_made" @click="create({ ready_made: each.class })"><b class="named">{{ each.class }}</b><small>{{ each.name }}, {{ each.race }}</small></button>
      </div>
      <h3 v-if="!draft.isSeat">Or a random NPC</h3>
      <p v-if="!draft.isSeat" class="pills">
        <select v-model="className" class="named" aria-label="NPC's class"><option v-for="name in listing.classes">{{ name }}</option></select>
        <label>level <input v-model="level" class="short" type="number" min="1" max="20"></label>
        <button @click="create({ random: [className, level] })">Make it</button>
      </p>
      <p v-if="!draft.isSeat" class="quiet">Each is a file that you can edit by hand, in {{ listing.folder }}</p>
    </main>`,
};
