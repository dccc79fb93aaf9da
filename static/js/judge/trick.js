// The trick judge's keys. They write into the text field at once, and htmx fetches the ruling.
import { buttons, input, one, onPress } from "../dom.js";
import { keepInAddress } from "./address.js";

const MAX_CARDS = 6;
const COPIES_OF_SPECIALS = 4;

/** @type {HTMLFormElement} */
const form = one("#trick");
const field = input("[name=cards]");
const ruling = one("#ruling");
/** The value that waits for its suit. */
let value = "";

const cards = () => field.value.split(/[\s,;]+/).filter(Boolean);

function render() {
  const played = cards();
  const full = played.length >= MAX_CARDS;
  /** @param {string} card */
  const count = (card) => played.filter((other) => other === card).length;
  for (const key of buttons("#values [value]")) {
    key.disabled = full;
    key.setAttribute("aria-pressed", String(key.value === value));
  }
  for (const key of buttons("#suits button")) {
    const special = key.matches(".special");
    key.disabled = full || (special ? count(key.value) >= COPIES_OF_SPECIALS : !value || count(value + key.value) > 0);
  }
}

/** A ruling on other cards must not pass for the present one. */
const markStale = () => ruling.setAttribute("aria-busy", "true");

/** @param {string[]} played */
function play(played) {
  field.value = played.join(" ");
  value = "";
  render();
  form.dispatchEvent(new Event("played"));
}

form.addEventListener("htmx:beforeRequest", () => {
  keepInAddress(form);
  markStale();
});
ruling.addEventListener("htmx:afterSwap", () => ruling.removeAttribute("aria-busy"));
for (const failure of ["sendError", "timeout", "responseError"]) {
  form.addEventListener(`htmx:${failure}`, () => one(".card", ruling).replaceChildren(form.dataset.away ?? ""));
}
onPress(one("#values"), (key) => {
  if (key.id === "take-back" && !value) return play(cards().slice(0, -1));
  value = key.value;
  render();
});
onPress(one("#suits"), (key) => play([...cards(), key.matches(".special") ? key.value : value + key.value]));
onPress(one("#clear"), () => play([]));
// Another edition has other keys.
one("#edition").addEventListener("change", () => form.submit());
field.addEventListener("input", () => {
  markStale();
  render();
});
render();
