// Keeps the sheet, the log and the result up to date.

import { follow } from "../sync.js";

const page = () => document.getElementById("page");
const { tapUrl, pollUrl } = page().dataset;

/** Finds the same control in the page that replaces this one. */
function selectorOf(control) {
  const attribute = ["id", "href", "aria-label"].find((name) => control.hasAttribute(name));
  if (attribute) return `${control.localName}[${attribute}="${CSS.escape(control.getAttribute(attribute))}"]`;
  return control.form && `form[action="${CSS.escape(control.form.getAttribute("action"))}"] button`;
}

document.addEventListener("htmx:beforeSwap", () => {
  const focused = page().contains(document.activeElement) && selectorOf(document.activeElement);
  const menuOpen = Boolean(document.querySelector(".menu[open]"));
  const { scrollY } = window;
  const restore = () => {
    document.querySelector(".menu").open = menuOpen;
    if (focused) page().querySelector(focused)?.focus({ preventScroll: true });
    scrollTo(0, scrollY);
  };
  document.addEventListener("htmx:afterSwap", restore, { once: true });
});

follow({
  tapUrl,
  pollUrl,
  version: () => Number(page().dataset.version),
  update({ state }) {
    if (state.version === this.version()) return;
    // A game that runs again has the pad at the result's address, with a script of its own.
    if (state.running && page().classList.contains("result")) return location.reload();
    // If this fails, the version on the page stays old and the next poll asks again.
    htmx.ajax("GET", location.href, { target: "#page", select: "#page", swap: "outerHTML" }).catch(() => {});
  },
});

addEventListener("click", ({ target }) => target.id === "print" && print());

// Most corrections are of the last few rounds.
document.getElementById("current-round")?.scrollIntoView({ block: "nearest" });
