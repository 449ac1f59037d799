// Making, switching, renaming, exporting and importing campaigns.
import { get, post } from "./requests.js";
import { store } from "./store.js";

export default {
  title: "Campaigns",
  data: () => ({ store, campaigns: [], newName: "", name: store.data.title, error: "", damaged: "" }),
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
      this.damaged = reply.can_restore ? body.name : "";
    },
    named(route, name) {
      return this.send(route, { name: name.trim() });
    },
    async read({ target }) {
      const [file] = target.files;
      await this.send(`/import?name=${encodeURIComponent(this.newName.trim() || file.name.replace(/\.json$/i, ""))}`, file);
      target.value = "";
    },
  },
  template: `
    <div class="sheaf">
      <p v-if="error" class="problems" role="alert">{{ error }}</p>
      <p v-if="damaged"><button class="primary" @click="named('/restore', damaged)">Open a copy of that backup</button></p>
      <h3>This campaign</h3>
      <form class="line" @submit.prevent="named('/rename', name)">
        <input v-model="name" class="gap" aria-label="Name of this campaign" required maxlength="60">
        <button :disabled="name === store.data.title">Rename</button>
        <a href="/api/campaigns/export" download>Export</a>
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
        <button type="button" @click="$refs.file.click()">Import a file…</button>
        <input ref="file" type="file" accept=".json" hidden @change="read">
      </form>
    </div>`,
};
