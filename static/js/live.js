// Keeps the sheet, the log and the result up to date.

import { follow } from "./sync.js";

const page = () => document.getElementById("page");
const { tapUrl, pollUrl } = page().dataset;

follow({
  tapUrl,
  pollUrl,
  version: () => Number(page().dataset.version),
  update({ state }) {
    if (state.version === this.version() || document.querySelector(".menu[open]")) return;
    // A game that runs again has the pad at the result's address, with a script of its own.
    if (state.running && page().classList.contains("result")) return location.reload();
    htmx.ajax("GET", location.href, { target: "#page", select: "#page", swap: "outerHTML" });
  },
});

// Most corrections are of the last few rounds.
document.getElementById("current-round")?.scrollIntoView({ block: "nearest" });
