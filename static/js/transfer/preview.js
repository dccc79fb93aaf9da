// Keeps the sheet where it was scrolled to across a change, and says when a change got no answer.
import { all, one } from "../dom.js";
import { onFailure } from "../failure.js";

const preview = one("#preview");
const noAnswer = one("#no-answer");
/** @type {Map<string, number>} */
let scrolled = new Map();

preview.addEventListener("htmx:beforeSwap", () => {
  noAnswer.hidden = true;
  scrolled = new Map(all(".cells").map((cells) => [cells.id, cells.scrollLeft]));
});
preview.addEventListener("htmx:afterSwap", () => {
  for (const cells of all(".cells")) cells.scrollLeft = scrolled.get(cells.id) ?? 0;
});
onFailure(preview, () => {
  noAnswer.hidden = false;
});

// The second tap of a double tap must not take the first back, or answer the question after it.
preview.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !(/** @type {Element} */ (event.target).closest(".toggle, .offer, .question"))) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// Safari brings a page back as it was left, although the file may have been imported since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
