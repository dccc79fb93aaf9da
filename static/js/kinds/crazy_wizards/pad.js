// Crazy Wizards' keys: who went out, then each hand as cards or as digits.

import { DraftPad } from "../../game/drafts.js";
import { sum } from "../../game/game.js";
import { $, fill, letDoubleTapGoBy } from "../../game/pad.js";
import { load, save } from "../../store.js";

const MODES = ["cards", "digits"];

class CrazyWizardsPad extends DraftPad {
  tally = (points) => points.filter((value) => value === 0).length;
  mode = load("points-mode") ?? "cards";

  listen() {
    super.listen();
    this.onPress($("who"), ({ dataset }) => (dataset.seat ? this.pickRow(Number(dataset.seat)) : this.pick(this.cursor)));
    this.onPress($("cards"), (key) => this.add("cards", key.value));
    for (const mode of MODES) {
      $(`to-${mode}`).addEventListener("click", () => {
        save("points-mode", (this.mode = mode));
        this.render();
      });
    }
  }

  asksWho() {
    return !this.round.begun && !this.picked && !this.draft();
  }

  amount(draft) {
    const worth = (card) => Number($("cards").querySelector(`[value="${card}"]`).dataset.points);
    return draft.mode === "cards" ? sum(draft.keys.map(worth)) : super.amount(draft);
  }

  pickRow(seat) {
    const cell = this.cell("points", seat);
    if (!this.asksWho()) return this.moveTo(cell);
    this.enter([cell, 0]);
    letDoubleTapGoBy(document.querySelector(`.player[data-seat="${seat}"]`));
  }

  pressKey(event) {
    if (!/^[jqkaw]$/i.test(event.key)) return super.pressKey(event);
    this.add("cards", event.key.toUpperCase());
    this.offerEnter();
  }

  prompt() {
    return this.asksWho() ? this.say("who") : super.prompt();
  }

  hint() {
    const draft = this.draft();
    if (!draft) return [];
    const count = this.amount(draft);
    const cards = draft.mode === "cards" && draft.keys.join(" ");
    return [cards && cards !== String(count) ? `${cards} = ` : "", ...this.say("sum", { count })];
  }

  irregularity() {
    const { tally, counts } = this.round;
    const problem = this.say(tally ? "several_out" : "nobody_out", { tally });
    return [...problem, " ", ...this.say(counts ? "accepted" : "irregular")];
  }

  renderKeys() {
    super.renderKeys();
    const who = this.asksWho();
    $("who").hidden = !who;
    for (const key of $("who").querySelectorAll("[data-seat]")) key.hidden = !this.round.order.includes(Number(key.dataset.seat));
    for (const mode of MODES) {
      $(mode).hidden = who || mode !== this.mode;
      $(`to-${mode}`).hidden = who || !this.cursor || mode === this.mode;
    }
    for (const key of $("cards").children) key.disabled = !this.cursor;
    if (this.cursor) fill($("next"), ...this.nextLabel());
  }

  nextLabel() {
    const [next] = this.othersMissing();
    if (next) return this.say("next", { name: next.seat });
    return this.say(this.seen === null ? "finish" : "save");
  }
}

new CrazyWizardsPad().start();
