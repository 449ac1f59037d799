// Making, switching, renaming, exporting and importing campaigns.
import Backups from "./backups.js";
import { get, post } from "./requests.js";
import { store } from "./store.js";

function download(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export default {
  title: "Campaigns",
  components: { Backups },
  data: () => ({ store, campaigns: [], newName: "", name: store.data.title, error: "", damaged: "", busy: "", backups: null }),
  async created() {
    const reply = await get("/api/campaigns");
    if (reply.ok) this.campaigns = reply.campaigns;
    else this.error = reply.error;
  },
  methods: {
    async send(route, body) {
      const reply = await post(`/api/campaigns${route}`, body);
      if (reply.ok) store.dialog = store.notice = null;
      else this.error = reply.error;
      if (reply.notes?.length) store.notice = { tone: "info", text: reply.notes.join(" ") };
      this.damaged = reply.can_restore ? body.name : "";
    },
    named(route, name) {
      return this.send(route, { name: name.trim() });
    },
    async read({ target }) {
      const [file] = target.files;
      if (!file) return;
      this.busy = `Importing ${file.name}…`;
      await this.send(`/import?${new URLSearchParams({ name: this.newName.trim(), file_name: file.name })}`, file);
      this.busy = target.value = "";
    },
    // A plain link would show a refusal only as a download that failed.
    async save({ target }) {
      if (this.busy) return;
      this.busy = "Exporting…";
      this.error = "";
      try {
        const response = await fetch(target.href);
        if (response.ok) download(await response.blob(), `${store.data.title}.json`);
        else this.error = (await response.json()).error;
      } catch {
        this.error = "The export did not arrive. Is Roundkeeper still running?";
      }
      this.busy = "";
    },
  },
  template: `
    <Backups v-if="backups !== null" :first="backups" :data-unsaved="newName.trim() || name !== store.data.title ? true : null" @back="backups = null" />
    <div v-else class="sheaf">
      <p v-if="busy" role="status">{{ busy }}</p>
      <p v-if="error" class="problems" role="alert">{{ error }}</p>
      <p v-if="damaged" class="line"><button class="primary" @click="named('/restore', damaged)">Open a copy of that backup</button>
        <button @click="backups = damaged">See what its backups hold…</button></p>
      <h3>This campaign</h3>
      <form class="line" @submit.prevent="named('/rename', name)">
        <input v-model="name" class="gap" aria-label="Name of this campaign" required maxlength="60">
        <button :disabled="name === store.data.title">Rename</button>
        <a href="/api/campaigns/export" download @click.prevent="save">Export</a>
        <a href="/api/campaigns/log" download>Log as Markdown</a>
      </form>
      <h3>In your data folder</h3>
      <ul>
        <li v-for="each in campaigns" class="line ruled"><b class="gap">{{ each }}</b>
          <mark v-if="each === store.data.title">open</mark>
          <button v-else class="small" :aria-label="'Switch to ' + each" @click="named('/open', each)">Switch</button></li>
      </ul>
      <h3>Another campaign</h3>
      <form class="line" @submit.prevent="named('', newName)">
        <input v-model="newName" class="gap" aria-label="Name of the new campaign" placeholder="Its name" required maxlength="60">
        <button class="primary">Create</button>
        <button type="button" :disabled="!!busy" @click="$refs.file.click()">Import a file…</button>
        <input ref="file" type="file" accept=".json" hidden @change="read">
      </form>
      <h3>Going back</h3>
      <p class="line"><span class="gap">Campaigns, the library, characters and homebrew are backed up as you play.</span>
        <button @click="backups = store.data.title">Backups…</button></p>
    </div>`,
};
