// The ways in which a round of Wizard can evidently end, and the buttons that offer them.
// It mirrors games/rules/wizard/finishing.py.

import { sum } from "../../game/game.js";
import { fill, span } from "../../game/pad.js";

/** `open` has a `seat`, its `bid` as scored and whether it is `clouded`. Gives [seat, tricks]. */
export function evidentTricks(open, left) {
  let found = [];
  if (left === 0 || (left > 0 && open.length === 1)) found = open.map(({ seat }) => [seat, left]);
  else if (sum(open.map(({ bid }) => bid)) === left) found = open.map(({ seat, bid }) => [seat, bid]);
  // Whoever got the Cloud took a trick.
  return found.some(([, took], i) => open[i].clouded && !took) ? [] : found;
}

/** `short` is for two buttons side by side, which have no room for a row of noughts. */
export function renderFinish(pad, button, fills, short) {
  let named = fills.map(([seat, took]) => [pad.name(seat), took]);
  const takers = named.filter(([, took]) => took);
  const noughts = named.length - takers.length;
  const rest = pad.sayPlain(noughts === pad.round.order.length ? "all" : "others");
  if (short && noughts > 1) named = [...takers, [span("name", rest), 0]];
  const label = button.querySelector(".fills");
  fill(label, ...named.map(([name, took], i) => span("", name, ` ${took}`, span("joiner", i + 1 < named.length ? ", " : ""))));
  button.hidden = !fills.length;
  button.setAttribute("aria-label", label.textContent + button.querySelector(".action").textContent);
}
