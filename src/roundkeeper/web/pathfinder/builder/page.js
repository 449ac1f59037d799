// NiceGUI only serves the builder: it talks to the server through the HTTP API.
import Builder from "/static/builder/app.js";

export default { components: { Builder }, template: `<Builder />` };
