// Crazy Wizards' keys: who went out, then each hand as cards or as digits.
// A hand is a draft, kept on the phone, until it is confirmed: half a hand must not end the game.

import { cellKey, sum } from "./game.js";
import { $, Pad, fill } from "./pad.js";
import { load, save } from "./store.js";

class CrazyWizardsPad extends Pad {
  tally = (points) => points.filter((value) => value === 0).length;
  mode = load("points-mode") ?? "cards";
  /** By cell: the keys pressed so far, the mode they belong to, and the value they are to replace. */
  drafts = load(`drafts:${this.url}`) ?? {};

  listen() {
    super.listen();
    document.querySelector("[data-without-script]").remove();
    this.onPress($("who"), ({ dataset }) => (dataset.seat ? this.pickRow(Number(dataset.seat)) : this.pick(this.cursor)));
    for (const mode of ["cards", "digits"]) {
      this.onPress($(mode), (key) => this.add(mode, key.value));
      $(`to-${mode}`).addEventListener("click", () => this.switchTo(mode));
    }
    $("take-back").addEventListener("click", () => this.takeBack());
    $("next").addEventListener("click", () => this.confirm());
  }

  asksWho() {
    return !this.round.begun && !this.picked && !this.draft();
  }

  draft(cell = this.cursor) {
    const draft = cell && this.drafts[cellKey(cell)];
    return draft?.saw === (cell && this.game.value(cell)) ? draft : undefined;
  }

  setDraft(mode, keys) {
    this.drafts[cellKey(this.cursor)] = keys.length ? { mode, keys, saw: this.seen } : undefined;
    save(`drafts:${this.url}`, Object.values(this.drafts).some(Boolean) ? this.drafts : null);
  }

  points({ mode, keys }) {
    const worth = (card) => Number($("cards").querySelector(`[value="${card}"]`).dataset.points);
    return mode === "digits" ? Number(keys.join("")) : sum(keys.map(worth));
  }

  proposed(cell) {
    const draft = this.canEdit && this.draft(cell);
    return draft ? this.points(draft) : null;
  }

  add(mode, key) {
    if (!this.cursor || this.asksWho()) return;
    const draft = this.draft();
    const keys = [...(draft?.mode === mode ? draft.keys : []), key];
    if (this.points({ mode, keys }) <= this.constants.highest) this.setDraft(mode, keys);
    this.switchTo(mode);
  }

  switchTo(mode) {
    save("points-mode", (this.mode = mode));
    this.render();
  }

  takeBack() {
    const draft = this.draft();
    if (draft) this.setDraft(draft.mode, draft.keys.slice(0, -1));
    this.render();
  }

  confirm() {
    const draft = this.draft();
    if (!draft) return;
    this.setDraft(draft.mode, []);
    this.enter([this.cursor, this.points(draft)]);
  }

  step(action) {
    if (action === "undo" && this.draft()) this.takeBack();
    else super.step(action);
  }

  othersMissing() {
    return this.round.missing.filter(({ seat }) => seat !== this.cursor.seat);
  }

  pickRow(seat) {
    const cell = this.cell("points", seat);
    if (this.asksWho()) return this.enter([cell, 0]);
    // Moving to another player keeps the hand, unless that would end the round unasked.
    const leaving = this.cursor && this.cursor.seat !== seat;
    if (leaving && (this.round.counts || this.othersMissing().length)) this.confirm();
    this.pick(cell);
  }

  pressKey(event) {
    const key = event.key.toUpperCase();
    if (/^\d$/.test(key)) this.add("digits", key);
    else if (/^[JQKAW]$/.test(key)) this.add("cards", key);
    else if (key === "BACKSPACE") this.takeBack();
    else return;
    // So that Enter confirms.
    if (this.draft()) $("next").focus();
  }

  marked() {
    return this.asksWho() ? null : this.cursor;
  }

  prompt() {
    return this.asksWho() ? this.say("who") : super.prompt();
  }

  hint() {
    const draft = this.canEdit && this.draft();
    if (!draft) return [];
    const cards = draft.mode === "cards" ? `${draft.keys.join(" ")} = ` : "";
    return [cards, ...this.say("sum", { count: this.points(draft) })];
  }

  irregularity() {
    const { tally, counts } = this.round;
    const problem = this.say(tally ? "several_out" : "nobody_out", { tally });
    return [...problem, " ", ...this.say(counts ? "accepted" : "irregular")];
  }

  renderKeys() {
    const who = this.asksWho();
    const draft = this.draft();
    $("who").hidden = !who;
    for (const mode of ["cards", "digits"]) {
      $(mode).hidden = who || mode !== this.mode;
      $(`to-${mode}`).hidden = who || !this.cursor || mode === this.mode;
      for (const key of $(mode).children) key.disabled = !this.cursor;
    }
    $("clear").hidden ||= Boolean(draft);
    $("take-back").hidden = who || !this.cursor || !$("clear").hidden;
    $("take-back").disabled = $("next").disabled = !draft;
    $("next").hidden = who || !this.cursor || (!draft && this.seen !== null);
    $("undo").disabled &&= !draft;
    if (this.cursor) fill($("next"), ...this.nextLabel());
  }

  nextLabel() {
    const [next] = this.othersMissing();
    if (next) return this.say("next", { name: next.seat });
    return this.say(this.seen === null ? "finish" : "save");
  }
}

new CrazyWizardsPad().start();
