// A poker night's pad. After the stakes, where there are chips, it takes the winners and any side pot.
import { all, button, fill, input, one, repeat } from "../../dom.js";
import { showPlayer } from "../../game/draw.js";
import { cellKey, sum } from "../../game/sheet.js";
import { say } from "../../game/words.js";
import * as poker from "./rules.js";
import { StakesPad } from "./stakes.js";

class PokerPad extends StakesPad {
  listen() {
    super.listen();
    one("#who").addEventListener("change", ({ target }) => {
      this.toggle(Number(/** @type {HTMLElement} */ (target).parentElement?.dataset.seat));
    });
    this.onTap("#finish", () => {
      const values = this.answer();
      this.keep(this.ticksKey(), null);
      this.enter(...values);
    });
    this.onTap("#give-back", () => this.enter([this.cell("accepted"), this.rules.openPot]));
  }

  /** @param {Tap} tap */
  send(tap) {
    // A pot's winners are one answer: half of one phone's and half of another's would be a split.
    super.send({ ...tap, whole: tap.edits.some(([key]) => /\.(won|rank)$/.test(key)) });
  }

  /** The round's pots as the pen knows them, while it has to ask who takes one. */
  openPot() {
    const { tally, counts, entries } = this.pen.sheet.round(this.pen.round);
    return tally && tally === this.rules.openPot && !counts && !this.pen.cursor ? poker.betting(entries) : null;
  }

  /** The seats that can be ticked. */
  choices() {
    const seats = this.openPot()?.contenders ?? this.round.order;
    return this.sheet.seats.map(({ number }) => number).filter((seat) => seats.includes(seat));
  }

  /** Where the winners that are ticked, but not scored yet, are kept among the drafts. */
  ticksKey() {
    return cellKey(this.cell("winners"));
  }

  /** The winners that the pen knows the pot in question to have. */
  scoredWinners() {
    return this.openPot() ? [] : this.round.order.filter((seat) => this.pen.sheet.value(this.cell("won", seat)));
  }

  /** What ticks were made for. They lapse when it changes. */
  question() {
    const pot = this.openPot();
    return pot ? `among ${pot.contenders}` : String(this.scoredWinners());
  }

  ticks() {
    const draft = this.drafts[this.ticksKey()];
    return this.pen.live && draft?.saw === this.question() ? draft.keys.map(Number) : null;
  }

  /** The ticked winners. One to whom all others have folded is ticked from the start. */
  winners() {
    const stayed = this.round.order.filter((seat) => !this.round.value("folded", seat));
    const scored = this.scoredWinners();
    return this.ticks() ?? (!scored.length && stayed.length === 1 && this.pen.live ? stayed : scored);
  }

  /**
   * What the finishing button enters.
   * @returns {[Cell, number | null][]}
   */
  answer() {
    const [winners, pot, { order }] = [this.winners(), this.openPot(), this.round];
    if (pot) return pot.contenders.map((s) => [this.cell("rank", s), winners.includes(s) ? pot.nextRank : null]);
    /** @type {[Cell, number][]} */
    const won = order.map((seat) => [this.cell("won", seat), Number(winners.includes(seat))]);
    return [...won, ...this.withoutAnswers(order), ...this.emptied(["folded"], winners)];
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
    if (!this.pen.live || !this.choices().includes(seat)) return;
    const before = this.winners();
    const keys = this.round.order.filter((other) => before.includes(other) !== (other === seat)).map(String);
    const saw = this.question();
    this.keep(this.ticksKey(), null);
    if (String(keys) !== String(this.winners())) this.keep(this.ticksKey(), { mode: "winners", keys, saw });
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

  clear() {
    if (!this.asksWho()) return super.clear();
    this.keep(this.ticksKey(), null);
    this.enter(...this.emptied(["won", "cards"], this.round.order), ...this.withoutAnswers(this.round.order));
  }

  /** @param {Cell} cell */
  proposed(cell) {
    if (cell.field !== "won") return super.proposed(cell);
    const ticked = this.openPot() ? undefined : this.ticks()?.includes(cell.seat ?? 0);
    return ticked === undefined || ticked === Boolean(this.sheet.value(cell)) ? null : ticked ? "✓" : "–";
  }

  /**
   * @param {Cell} cell
   * @returns {[string, string]}
   */
  shown(cell) {
    if (cell.field !== "won" || this.sheet.value(cell) === null) return super.shown(cell);
    const [rank, folded] = ["rank", "folded"].map((field) => this.round.value(field, cell.seat));
    if (this.sheet.value(cell)) return ["✓", say("yes")];
    if (rank) return [String(rank), say("rank", { place: rank })];
    return folded ? ["✕", say("folded")] : ["–", say("no")];
  }

  prompt() {
    return this.asksWho() ? [say(this.openPot() ? "ask_side_pot" : "ask_won")] : super.prompt();
  }

  /** @returns {[string, boolean?]} */
  badge() {
    const pot = this.openPot();
    if (pot) return [say("side_pot", { count: pot.leftOver }), true];
    const count = sum(this.round.entries.map(({ stake }) => stake));
    return [this.rules.fields.includes("stake") ? say("pot", { count }) : ""];
  }

  hint() {
    return this.asksWho() ? say(this.openPot() ? "next_best" : "split") : super.hint();
  }

  irregularity() {
    const { tally, counts } = this.round;
    if (tally === this.rules.openPot) return counts ? say("given_back") : "";
    return say(counts ? "accepted" : "irregular");
  }

  /** What the finishing button does, in words. */
  finishLabel() {
    const written = Object.fromEntries(this.answer().map(([cell, value]) => [cellKey(cell), value]));
    const { tally } = this.sheet.with({ ...this.pen.sheet.cells, ...written }).round(this.pen.round);
    if (tally && tally === this.rules.openPot) return say("to_side_pot");
    return say(this.scoredWinners().length ? "save" : "finish");
  }

  drawKeys() {
    super.drawKeys();
    const who = this.asksWho();
    const [winners, scored, pot] = [this.winners(), this.scoredWinners(), this.openPot()];
    one("#who").hidden = one("#to-judge").hidden = !who;
    one("#to-judge").setAttribute("href", `${this.snapshot.url}rounds/${this.pen.round}/judge/`);
    repeat(all("#who label"), this.choices(), (key, seat) => {
      showPlayer(this, key, seat);
      key.classList.toggle("unlikely", Boolean(this.round.value("folded", seat)));
      Object.assign(input("input", key), { checked: winners.includes(seat), disabled: !this.pen.live });
    });
    if (who) one("#clear").hidden = !(this.pen.live && (scored.length || (pot && !winners.length)));
    one("#give-back").hidden = !pot;
    button("#give-back").disabled = !this.pen.live || winners.length > 0;
    const finish = button("#finish");
    const names = winners.flatMap((seat, i) => [i ? ", " : "", this.nameTag(seat)]);
    finish.hidden = !who || (scored.length > 0 && !this.ticks());
    finish.disabled = !winners.length;
    fill(finish, ...names, names.length ? " · " : "", names.length ? this.finishLabel() : say("finish"));
    finish.setAttribute("aria-label", finish.textContent);
  }
}

new PokerPad(poker).start();
