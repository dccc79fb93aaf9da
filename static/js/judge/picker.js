// The poker judge's card picker. Each hand's text field is what gets sent; the taps write into it.

import { load, save } from "../store.js";

const SIZE = 7;
const CARD = /^(10|[2-9JQKAW])([roygbiv])$/i;

const $ = (id) => document.getElementById(id);
const form = $("picker");
const suitKeys = [...$("suits").children];
const hands = [...form.querySelectorAll(".hand-input")].map((box) => ({
  box,
  field: box.querySelector("[name=hand]"),
  label: box.querySelector("[data-label]"),
  slots: [...box.querySelectorAll(".face")],
  /** Seven cards or nulls; or null itself, for typed text that only the server can read. */
  cards: null,
}));
let typing = Boolean(form.querySelector("[name=hand][aria-invalid]"));
let cursor = null;
let value = null;
/** The hand that was last removed, for as long as "Take back" can bring it back. */
let removed = null;
const inNight = !$("add-hand");

const say = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
const shownHands = () => hands.filter(({ box }) => !box.hidden);
const filled = ({ cards }) => cards?.filter(Boolean) ?? [];

function readFields() {
  for (const hand of hands) {
    const matches = hand.field.value.split(/[\s,;]+/).filter(Boolean).map((word) => word.match(CARD));
    const readable = matches.length <= SIZE && matches.every(Boolean);
    const cards = readable && matches.map(([, value, suit]) => value.toUpperCase() + suit.toLowerCase());
    hand.cards = readable ? Array.from({ length: SIZE }, (_, i) => cards[i] ?? null) : null;
  }
}

/** On to the next empty place, in this hand first. */
function advance(from = hands[0]) {
  const start = hands.indexOf(from);
  const open = [...hands.slice(start), ...hands.slice(0, start).filter((hand) => filled(hand).length)];
  const hand = open.find(({ box, cards }) => !box.hidden && cards?.includes(null));
  cursor = hand ? { hand, slot: hand.cards.indexOf(null) } : null;
  value = null;
}

function put(hand, slot, card) {
  removed = null;
  hand.cards[slot] = card;
  hand.field.value = filled(hand).join(" ");
  hand.field.removeAttribute("aria-invalid");
  hand.box.querySelector(".field-error")?.remove();
}

function takeBack() {
  if (value) return (value = null);
  if (removed) {
    const { hand, text, name } = removed;
    [hand.field.value, hand.label.value, hand.box.hidden, removed] = [text, name, false, null];
    readFields();
    return advance();
  }
  const upToCursor = cursor ? hands.slice(0, hands.indexOf(cursor.hand) + 1) : hands;
  const hand = upToCursor.findLast((hand) => filled(hand).length);
  if (!hand) return;
  const picked = hand === cursor?.hand && hand.cards[cursor.slot];
  cursor = { hand, slot: picked ? cursor.slot : hand.cards.findLastIndex(Boolean) };
  put(hand, cursor.slot, null);
}

function remove(hand) {
  const was = hand.field.value ? { hand, text: hand.field.value, name: hand.label.value } : removed;
  hand.cards = Array(SIZE).fill(null);
  put(hand, 0, null);
  removed = was;
  // In a poker night the hands are the seats, and stay.
  if (!inNight && shownHands().length > 2) {
    hand.label.value = "";
    hand.box.hidden = true;
  }
  advance();
}

function suitName(key) {
  const field = form.elements[`suit_${key.value}`];
  return field ? field.value.trim() || field.placeholder : key.textContent;
}

function renderHand(hand) {
  const tapped = !typing && hand.cards !== null;
  hand.field.hidden = tapped;
  hand.slots[0].parentElement.hidden = !tapped;
  hand.box.classList.toggle("current", tapped && hand === cursor?.hand);
  hand.slots.forEach((slot, i) => {
    const [, face = "", initial] = hand.cards?.[i]?.match(CARD) ?? [];
    const key = suitKeys.find(({ value }) => value === initial);
    const current = hand === cursor?.hand && i === cursor.slot;
    if (current && value) slot.replaceChildren(value);
    else slot.replaceChildren(face, key?.firstChild.cloneNode(true) ?? "");
    slot.classList.toggle("empty", !key);
    slot.setAttribute("aria-current", current);
    const spoken = key ? say(form.dataset.card, { value: face, suit: suitName(key) }) : say(form.dataset.empty, { number: i + 1 });
    slot.setAttribute("aria-label", spoken);
  });
}

function renderKeys() {
  const used = new Set(hands.flatMap(filled));
  used.delete(cursor?.hand.cards[cursor.slot]);
  const noWizards = form.elements.wizard ? form.elements.wizard.value === "out" : "noWizards" in form.dataset;
  for (const key of $("values").children) {
    const gone = suitKeys.every((suit) => used.has(key.value + suit.value)) || (noWizards && key.value === "W");
    key.disabled = !cursor || gone;
    key.setAttribute("aria-pressed", key.value === value);
  }
  for (const key of suitKeys) {
    key.disabled = !value || used.has(value + key.value);
    key.lastChild.textContent = suitName(key);
  }
  const label = cursor?.hand.label;
  $("whose").textContent = label ? label.value || label.placeholder || label.textContent : "";
  const asked = $("asked").dataset[cursor ? (value ? "suit" : "value") : "done"];
  $("asked").textContent = say(asked, { value, number: cursor?.slot + 1 });
}

function render() {
  hands.forEach(renderHand);
  renderKeys();
  $("card-keys").hidden = $("take-back").hidden = $("to-typing").hidden = typing;
  $("notation").hidden = $("to-tapping").hidden = !typing;
  if (!inNight) $("add-hand").disabled = shownHands().length === hands.length;
  const begun = hands.filter(({ field }) => field.value.trim());
  const missing = begun.reduce((count, { cards }) => count + (cards ? SIZE - cards.filter(Boolean).length : 0), 0);
  const count = typing ? 0 : begun.length ? missing : SIZE;
  $("judge").disabled = count > 0;
  $("judge").textContent = say($("judge").dataset[["ready", "one"][count] ?? "many"], { count });
}

/** Keeps the hands in the address, so that a reload or Back finds them. */
function remember() {
  // A night's pad links here with no cards, so they are kept on the phone as well.
  if (inNight) save("picked-cards", { round: location.pathname, texts: hands.map(({ field }) => field.value) });
  const query = new URLSearchParams(new FormData(form));
  query.delete("judge");
  try {
    history.replaceState(null, "", `?${query}&edit=1`);
  } catch {
    // Safari limits how often; the next tap tries again.
  }
}

function onTap(element, change) {
  element?.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    change(target);
    render();
    remember();
    if (!typing && !removed) cursor?.hand.box.scrollIntoView({ block: "nearest" });
  });
}

onTap($("values"), (key) => (value = key.value));
onTap($("suits"), (key) => {
  put(cursor.hand, cursor.slot, value + key.value);
  advance(cursor.hand);
});
onTap($("take-back"), takeBack);
onTap($("to-typing"), () => (typing = true));
onTap($("to-tapping"), () => {
  typing = false;
  readFields();
  advance();
});
onTap($("add-hand"), () => {
  const hand = hands.find(({ box }) => box.hidden);
  hand.box.hidden = false;
  if (!cursor) advance(hand);
});
for (const hand of hands) {
  hand.box.hidden = hand.box.matches(".spare");
  hand.box.classList.remove("spare");
  onTap(hand.box.querySelector("[data-remove]"), () => remove(hand));
  onTap(hand.slots[0].parentElement, (slot) => {
    cursor = { hand, slot: slot.matches(".empty") ? hand.cards.indexOf(null) : hand.slots.indexOf(slot) };
    value = null;
  });
}
form.addEventListener("input", render);
form.addEventListener("change", remember);
const kept = load("picked-cards");
if (!location.search && kept?.round === location.pathname) {
  hands.forEach(({ field }, i) => (field.value = kept.texts[i] ?? ""));
}
readFields();
advance();
render();
