// The builder under a seat's link.
import { createApp } from "vue";
import Builder from "./app.js";

createApp(Builder).mount("#app");
