// A pad on which a number takes several keys. It is a draft, kept on the phone, until it is
// confirmed: half a hand must not end the game.

import { cellKey } from "./game.js";
import { $, Pad } from "./pad.js";
import { load, save } from "../store.js";

export class DraftPad extends Pad {
  /** By cell: the `keys` pressed, their `mode`, the value it is to replace, and the draft `before`. */
  drafts = load(`drafts:${this.url}`) ?? {};

  listen() {
    super.listen();
    document.querySelector("[data-without-script]").remove();
    this.onPress($("digits"), (key) => this.add("digits", key.value));
    $("take-back").addEventListener("click", () => this.takeBack());
    $("next").addEventListener("click", () => this.confirm());
  }

  draft(cell = this.cursor) {
    const draft = this.canEdit && cell && this.drafts[cellKey(cell)];
    const held = draft && this.picked?.held && cellKey(this.picked) === cellKey(cell);
    return draft && (held || draft.saw === this.game.value(cell)) ? draft : null;
  }

  keepHalfMadeEntry() {
    if (this.draft()) this.picked ??= this.cursor;
    super.keepHalfMadeEntry();
  }

  setDraft(draft) {
    this.drafts[cellKey(this.cursor)] = draft;
    if (!draft && this.picked?.held) this.picked = null;
    // A correction that was left unsaved is given up: it would be added to the next attempt.
    const kept = Object.entries(this.drafts).filter(([, draft]) => draft?.saw === null);
    save(`drafts:${this.url}`, kept.length ? Object.fromEntries(kept) : null);
  }

  amount({ keys }) {
    return Number(keys.join(""));
  }

  proposed(cell) {
    const draft = this.draft(cell);
    return draft && this.amount(draft);
  }

  add(mode, key) {
    if (!this.cursor || this.asksWho() || (this.cursorMoved() && this.turnedAway())) return;
    const before = this.draft();
    const draft = before?.mode === mode ? before : { mode, keys: [], saw: this.seen, before };
    const longer = { ...draft, keys: [...draft.keys, key] };
    if (this.amount(longer) <= this.constants.highest) this.setDraft(longer);
    else this.tell("range", { count: this.constants.highest });
    this.render();
  }

  takeBack() {
    const draft = this.draft();
    if (draft) this.setDraft(draft.keys.length > 1 ? { ...draft, keys: draft.keys.slice(0, -1) } : draft.before);
    this.render();
  }

  confirm() {
    const draft = this.draft();
    if (!draft) return;
    this.setDraft(null);
    this.record([[this.cursor, draft.saw, this.amount(draft)]]);
  }

  step(action) {
    if (action === "undo" && this.draft()) this.takeBack();
    else super.step(action);
  }

  othersMissing() {
    return this.round.missing.filter((cell) => cellKey(cell) !== cellKey(this.cursor));
  }

  /** Moving to another cell keeps the number, unless that would end the round unasked. */
  moveTo(cell) {
    const leaving = this.draft() && cellKey(cell) !== cellKey(this.cursor);
    if (leaving && (this.seen !== null || this.othersMissing().length)) this.confirm();
    this.pick(cell);
  }

  pressKey({ key }) {
    if (/^\d$/.test(key)) this.add("digits", key);
    else if (key === "Backspace") this.takeBack();
    else return;
    this.offerEnter();
  }

  offerEnter() {
    if (this.draft()) $("next").focus();
  }

  marked() {
    return this.asksWho() ? null : this.cursor;
  }

  renderKeys() {
    const draft = this.draft();
    const idle = this.asksWho() || !this.cursor;
    for (const key of $("digits").children) key.disabled = idle;
    $("clear").hidden ||= Boolean(draft);
    $("take-back").hidden = idle || !$("clear").hidden;
    $("take-back").disabled = $("next").disabled = !draft;
    $("next").hidden = idle || (!draft && this.seen !== null);
    $("undo").disabled &&= !draft;
  }
}
