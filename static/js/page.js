// What every page does: show what is not saved, close menus, and keep a form from going twice.

import "./device.js";
import { changed, lockedOut, onChange, problems, send, taps } from "./sync.js";

// A tap is normally saved well within this, and a mark that flickers would only distract.
const QUIET_MS = 1200;

const mark = document.getElementById("unsaved");
const dialog = document.getElementById("problem");
const told = new Set();
let shown = null;
let markTimer;

function showUnsaved() {
  clearTimeout(markTimer);
  const count = taps.items.length;
  const quietFor = count && mark.hidden ? taps.items[0].at + QUIET_MS - Date.now() : 0;
  if (quietFor > 0) markTimer = setTimeout(showUnsaved, quietFor);
  mark.hidden = !count || quietFor > 0;
  mark.textContent = mark.dataset[count === 1 ? "one" : "many"].replace("{count}", count);
}

function showProblem() {
  if (shown) return;
  const url = [...lockedOut].find((url) => !told.has(url));
  shown = problems.items[0] ?? (url && { outcome: "locked-out", url });
  if (!shown) return;
  document.getElementById("problem-text").textContent = shown.message ?? "";
  for (const part of dialog.querySelectorAll("[data-for]")) {
    part.hidden = !part.dataset.for.split(" ").includes(shown.outcome);
  }
  dialog.returnValue = "";
  dialog.showModal();
}

dialog.addEventListener("close", () => {
  const { outcome, url, retry } = shown;
  if (outcome === "locked-out") told.add(url);
  else problems.remove(shown);
  shown = null;
  if (dialog.returnValue === "insist") send(url, retry);
  if (dialog.returnValue === "discard") {
    for (const tap of taps.items.filter((tap) => tap.url === url)) taps.remove(tap);
  }
  changed();
});

onChange(showUnsaved);
onChange(showProblem);
changed();

// While a menu is open, its summary's backdrop takes the taps outside it; see base.css.
addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// A double tap on "Start game" must not start two.
const RESUBMIT_MS = 4000;
const submittedAt = new WeakMap();
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (event.timeStamp - (submittedAt.get(form) ?? -Infinity) < RESUBMIT_MS) event.preventDefault();
  else submittedAt.set(form, event.timeStamp);
});

for (const element of document.querySelectorAll("[data-needs-script]")) element.hidden = false;
const mistake = document.querySelector("[aria-invalid=true]");
mistake?.focus();
mistake?.parentElement.scrollIntoView({ block: "nearest" });
