// Stands in for a page that could not be loaded: the last standings, until the server is back.

import { load } from "./store.js";
import { probe } from "./sync.js";

const RETRY_MS = 3000;

const section = document.getElementById("last-known");
const standings = load("last-standings");
const element = (tag, textContent = "") => Object.assign(document.createElement(tag), { textContent });

if (standings) {
  section.hidden = false;
  section.querySelector("h2").textContent = standings.title;
  const format = { dateStyle: "medium", timeStyle: "short" };
  section.querySelector("time").textContent = new Date(standings.at).toLocaleString(undefined, format);
  for (const [name, total] of standings.rows) {
    section.querySelector("ol").appendChild(element("li")).append(element("span", name), " ", element("b", total));
  }
}

async function retry() {
  if (await probe()) location.replace(location.pathname.startsWith("/offline") ? "/" : location.href);
  else setTimeout(retry, RETRY_MS);
}
setTimeout(retry, RETRY_MS);
