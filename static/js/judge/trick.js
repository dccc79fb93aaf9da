// The trick judge's keys. They write into the text field at once, and the ruling follows.

const MAX_CARDS = 6;
const COPIES_OF_SPECIALS = 4;

const $ = (id) => document.getElementById(id);
const form = $("trick");
const field = form.elements.cards;
let value = null;

const cards = () => field.value.split(/[\s,;]+/).filter(Boolean);

function render() {
  const played = cards();
  const full = played.length >= MAX_CARDS;
  const count = (card) => played.filter((other) => other === card).length;
  for (const key of $("values").querySelectorAll("[value]")) {
    key.disabled = full;
    key.setAttribute("aria-pressed", key.value === value);
  }
  for (const key of $("suits").children) {
    const special = key.matches(".special");
    key.disabled = full || (special ? count(key.value) >= COPIES_OF_SPECIALS : !value || count(value + key.value) > 0);
  }
}

function rule() {
  const address = `${location.pathname}?${new URLSearchParams(new FormData(form))}`;
  history.replaceState(null, "", address);
  // A ruling on fewer cards must not pass for the present one.
  $("ruling").setAttribute("aria-busy", true);
  htmx.ajax("GET", address, { source: "#ruling", target: "#ruling", select: "#ruling > *" }).catch(() => {});
}

function play(played) {
  field.value = played.join(" ");
  value = null;
  render();
  rule();
}

$("ruling").setAttribute("hx-sync", "this:replace");
$("ruling").addEventListener("htmx:afterSwap", () => $("ruling").removeAttribute("aria-busy"));
for (const failure of ["sendError", "timeout", "responseError"]) {
  $("ruling").addEventListener(`htmx:${failure}`, () => ($("ruling").firstElementChild.textContent = form.dataset.away));
}
$("values").addEventListener("click", ({ target }) => {
  if (target.id === "take-back" && !value) return play(cards().slice(0, -1));
  if (target.matches("button")) value = target.value || null;
  render();
});
$("suits").addEventListener("click", ({ target }) => {
  if (target.matches("button")) play([...cards(), target.matches(".special") ? target.value : value + target.value]);
});
form.addEventListener("change", ({ target }) => {
  if (target.name === "trump") rule();
  // Another edition has other keys.
  else if ($("edition").contains(target)) form.submit();
});
$("clear").addEventListener("click", () => play([]));
field.addEventListener("input", () => {
  $("ruling").setAttribute("aria-busy", true);
  render();
});
render();
