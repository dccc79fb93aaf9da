// Keeps the sheet, the log, the result and the TV view up to date. Their `hx-` attributes say how they are fetched again.
import { all, button, data, one } from "../dom.js";
import { save } from "../store.js";
import { send, waitingFor } from "../sync/outbox.js";
import { events, follow, link } from "../sync/server.js";
import { stepTap, withTaps } from "./sheet.js";

const game = {
  /** @type {Snapshot} */
  snapshot: data("snapshot"),
  /** @param {Snapshot | null} snapshot */
  hear(snapshot) {
    this.snapshot = snapshot ?? this.snapshot;
    // If that request fails, the page's version stays old, and the next sign of life asks again.
    const isOld = this.snapshot.version !== Number(one("#page").dataset.version);
    if (isOld && !one("#page").matches(".htmx-request")) htmx.trigger(one("#page"), "changed");
    return false;
  },
};

const steps = () => withTaps(game.snapshot, waitingFor(game.snapshot.url));

function drawSteps() {
  if (!document.querySelector("#step")) return;
  button("#undo").disabled = !steps().undo.length;
  button("#redo").disabled = !steps().redo.length;
}

/**
 * A selector that finds the same control in the page that replaces this one.
 * @param {Element} control
 */
function selectorOf(control) {
  const name = ["id", "href", "aria-label"].find((name) => control.hasAttribute(name));
  if (name) return `${control.localName}[${name}="${CSS.escape(control.getAttribute(name) ?? "")}"]`;
  return `form[action="${CSS.escape(control.closest("form")?.getAttribute("action") ?? "")}"] button`;
}

document.addEventListener("htmx:beforeSwap", ({ target }) => {
  if (target !== one("#page")) return;
  const focused = document.activeElement?.closest("#page *") && selectorOf(document.activeElement);
  const opened = all("#page details").map((details) => details.hasAttribute("open"));
  const { scrollY } = window;
  const restore = () => {
    for (const [i, details] of all("#page details").entries()) details.toggleAttribute("open", Boolean(opened[i]));
    if (focused) all(focused)[0]?.focus({ preventScroll: true });
    scrollTo(0, scrollY);
    drawSteps();
  };
  document.addEventListener("htmx:afterSwap", restore, { once: true });
});

// Undo and Redo are taps like the pad's, so that two quick ones are two steps.
document.addEventListener("click", (event) => {
  const { id } = /** @type {Element} */ (event.target);
  if (id === "print") print();
  if (id !== "undo" && id !== "redo") return;
  event.preventDefault();
  const [step] = steps()[id];
  const asked = waitingFor(game.snapshot.url).some(({ target, edits }) => target === step?.id && !edits.length);
  if (step && !asked) send(game.snapshot.url, { ...stepTap(id, step), correcting: true });
});
events.addEventListener("taps", drawSteps);

/** Whether the browser's cache has an empty pad, which over plain HTTP is the only way back with no server. */
let hasSparePad = false;
const { sparePad } = one("#page").dataset;
if (sparePad && !navigator.serviceWorker) {
  fetch(sparePad).then(
    async (response) => {
      hasSparePad = response.ok && Boolean(await response.text());
    },
    () => {},
  );
}
events.addEventListener("away", (event) => {
  const { pathname, search } = /** @type {CustomEvent} */ (event).detail;
  const { url } = game.snapshot;
  if (!hasSparePad || !(pathname === url || pathname?.startsWith(`${url}rounds/`))) return;
  if (!save(`game:${url}`, { ...game.snapshot, heardAt: link.heardAt })) return;
  event.preventDefault();
  location.assign(`${sparePad}#${pathname}${search}`);
});

follow(game);
// Most corrections are of the last few rounds.
document.querySelector("#current-round")?.scrollIntoView({ block: "nearest" });
