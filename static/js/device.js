// What a phone can do for a game. All but the vibration needs HTTPS, and is skipped without it.

import { save } from "./store.js";
import { onHeard } from "./sync.js";

const BUZZ_MS = 12;

addEventListener("click", ({ target }) => {
  if (target.matches(".keys button, .keys input, .actions button")) navigator.vibrate?.(BUZZ_MS);
});

// The browser lets go of the lock whenever the page is hidden.
function stayAwake() {
  if (document.hidden || !document.querySelector("[data-running]")) return;
  navigator.wakeLock?.request("screen").catch(() => {});
}
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

function keepStandings() {
  const [title, ...rows] = document.getElementById("last-standings")?.children ?? [];
  if (!title) return;
  const texts = (row) => [...row.children].map((part) => part.textContent);
  save("last-standings", { title: title.textContent, rows: rows.map(texts), at: Date.now() });
}

if (navigator.serviceWorker) {
  navigator.serviceWorker.register(document.body.dataset.workerUrl).catch(() => {});
  onHeard(keepStandings);
  keepStandings();
}
