// A poker night's keys: what each player put in, where there are chips, then the winners.
import { all, button, fill, input, one, repeat } from "../../dom.js";
import { DraftPad } from "../../game/drafts.js";
import { showPlayer } from "../../game/draw.js";
import { cellKey, sum } from "../../game/sheet.js";
import { say } from "../../game/words.js";
import * as poker from "./rules.js";

class PokerPad extends DraftPad {
  listen() {
    super.listen();
    one("#who").addEventListener("change", ({ target }) => {
      this.toggle(Number(/** @type {HTMLElement} */ (target).parentElement?.dataset.seat));
    });
    this.onTap("#finish", () => {
      const winners = this.winners();
      this.keep(this.ticksKey(), null);
      /** @type {[Cell, number][]} */
      const values = this.round.order.map((seat) => [this.cell("won", seat), Number(winners.includes(seat))]);
      this.enter(...values);
    });
  }

  /** @param {Tap} tap */
  send(tap) {
    // A round's winners are one answer: half of one phone's and half of another's would be a split.
    super.send({ ...tap, whole: tap.edits.some(([key]) => key.endsWith(".won")) });
  }

  asksWho() {
    return this.pen.cursor?.field !== "stake";
  }

  /** Where the winners that are ticked, but not scored yet, are kept among the drafts. */
  ticksKey() {
    return cellKey(this.cell("winners"));
  }

  /** The winners that the pen knows this round to have. */
  scoredWinners() {
    return this.round.order.filter((seat) => this.pen.sheet.value(this.cell("won", seat)));
  }

  ticks() {
    const draft = this.drafts[this.ticksKey()];
    return this.pen.live && draft?.saw === String(this.scoredWinners()) ? draft.keys.map(Number) : null;
  }

  winners() {
    return this.ticks() ?? this.scoredWinners();
  }

  isHalfEntered() {
    return super.isHalfEntered() || Boolean(this.ticks());
  }

  takePen() {
    this.keep(this.ticksKey(), null);
    super.takePen();
  }

  /** @param {number} seat */
  toggle(seat) {
    if (!this.pen.live) return;
    const before = this.winners();
    const keys = this.round.order.filter((other) => before.includes(other) !== (other === seat)).map(String);
    const saw = String(this.scoredWinners());
    this.keep(this.ticksKey(), String(keys) === saw ? null : { mode: "winners", keys, saw });
    this.setPen(this.pen);
  }

  /**
   * @param {number} seat
   * @param {string} [field]
   */
  pickRow(seat, field) {
    const staked = this.round.missing.every((cell) => cell.field !== "stake");
    if (field !== "stake" && this.asksWho()) this.toggle(seat);
    else this.pick(this.cell(field === "won" && staked ? "won" : "stake", seat));
  }

  /** Most players put in what the one before them did, so that takes one tap. */
  sameStake() {
    if (!this.target || this.asksWho() || this.seen !== null || this.draft()) return null;
    const { entries, order } = this.pen.sheet.round(this.pen.round);
    return entries[order.indexOf(this.target.seat ?? 0) - 1]?.stake ?? null;
  }

  confirm() {
    const same = this.sameStake();
    if (this.target && same !== null) this.enter([this.target, same]);
    else super.confirm();
  }

  clear() {
    if (!this.asksWho()) return super.clear();
    this.keep(this.ticksKey(), null);
    /** @type {[Cell, null][]} */
    const values = this.round.order.flatMap((seat) => [
      [this.cell("won", seat), null],
      [this.cell("cards", seat), null],
    ]);
    this.enter(...values);
  }

  /** @param {Cell} cell */
  proposed(cell) {
    if (cell.field !== "won") return super.proposed(cell);
    const ticked = this.ticks()?.includes(cell.seat ?? 0);
    return ticked === undefined || ticked === Boolean(this.sheet.value(cell)) ? null : ticked ? "✓" : "–";
  }

  /**
   * @param {Cell} cell
   * @returns {[string, string]}
   */
  shown(cell) {
    if (cell.field !== "won" || this.sheet.value(cell) === null) return super.shown(cell);
    return this.sheet.value(cell) ? ["✓", say("yes")] : ["–", say("no")];
  }

  prompt() {
    return this.asksWho() ? [say("ask_won")] : super.prompt();
  }

  /** @returns {[string]} */
  badge() {
    const count = sum(this.round.entries.map(({ stake }) => stake));
    return [this.rules.fields.includes("stake") ? say("pot", { count }) : ""];
  }

  hint() {
    return this.asksWho() ? say("split") : "";
  }

  irregularity() {
    return say(this.round.counts ? "accepted" : "irregular");
  }

  nextLabel() {
    const same = this.sameStake();
    const [next] = this.othersMissing();
    const label = next?.field === "won" ? [say("to_winner")] : super.nextLabel();
    return same === null ? label : [say("same", { count: same }), ...(next ? [] : [" · ", ...label])];
  }

  drawKeys() {
    super.drawKeys();
    const who = this.asksWho();
    const [winners, scored] = [this.winners(), this.scoredWinners()];
    one("#who").hidden = !who;
    one("#to-judge").setAttribute("href", `${this.snapshot.url}rounds/${this.pen.round}/judge/`);
    button("#next").disabled &&= this.sameStake() === null;
    repeat(all("#who label"), this.sheet.seats, (key, { number }) => {
      showPlayer(this, key, number);
      Object.assign(input("input", key), { checked: winners.includes(number), disabled: !this.pen.live });
    });
    if (who) one("#clear").hidden = !(this.pen.live && scored.length);
    const finish = button("#finish");
    const names = winners.flatMap((seat, i) => [i ? ", " : "", this.nameTag(seat)]);
    finish.hidden = !who || (scored.length > 0 && !this.ticks());
    finish.disabled = !winners.length;
    fill(finish, ...names, names.length ? " · " : "", say(scored.length ? "save" : "finish"));
    finish.setAttribute("aria-label", finish.textContent);
  }
}

new PokerPad(poker).start();
