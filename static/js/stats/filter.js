// What htmx leaves open when a filter or an order applies itself.
import { element, one } from "../dom.js";
import { onFailure } from "../failure.js";

// Figures that were worked out for another choice must not pass for this one.
onFailure(document, ({ target }) => {
  if (!(target instanceof HTMLFormElement && target.id === "filter")) return;
  const again = element("button", "button", target.dataset.again ?? "");
  again.addEventListener("click", () => htmx.trigger(target, "change"));
  const notice = element("p", "banner error", target.dataset.away ?? "");
  notice.setAttribute("role", "alert");
  one("#shown").replaceChildren(notice, again);
});

function showSortedColumn() {
  /** @type {HTMLElement | null} */
  const heading = document.querySelector("[aria-sort]");
  const frame = heading?.closest(".scrolls");
  if (heading && frame) frame.scrollLeft = heading.offsetLeft + heading.offsetWidth - frame.clientWidth;
}

document.addEventListener("htmx:afterSettle", () => location.search.includes("sort=") && showSortedColumn());
