// A poker night's keys: what each player put in, where there are chips, then the winners.

import { DraftPad } from "../../game/drafts.js";
import { sum } from "../../game/game.js";
import { $, fill, letDoubleTapGoBy } from "../../game/pad.js";

class PokerPad extends DraftPad {
  tally = sum;
  chips = this.fields.includes("stake");
  /** The seats ticked but not scored yet, with the round and the winners that they start from. */
  ticked = null;

  listen() {
    super.listen();
    $("who").addEventListener("change", ({ target }) => this.toggle(Number(target.parentElement.dataset.seat)));
    $("winners").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.turnedAway()) return;
      const winners = this.winners();
      this.ticked = null;
      this.enter(...this.round.order.map((seat) => [this.cell("won", seat), Number(winners.includes(seat))]));
    });
  }

  asksWho() {
    return this.cursor?.field !== "stake";
  }

  scoredWinners() {
    return this.round.order.filter((seat) => this.game.value(this.cell("won", seat)));
  }

  tickedOn() {
    return `${this.round.number}:${this.scoredWinners()}`;
  }

  winners() {
    return this.ticked?.on === this.tickedOn() ? this.ticked.seats : this.scoredWinners();
  }

  update(reply) {
    const ticking = this.canEdit && this.ticked?.on === this.tickedOn();
    super.update(reply);
    if (ticking && this.ticked.on !== this.tickedOn()) this.tell("moved");
  }

  toggle(seat) {
    const before = this.winners();
    const seats = this.round.order.filter((other) => before.includes(other) !== (other === seat));
    this.ticked = { on: this.tickedOn(), seats };
    this.render();
  }

  pickRow(seat, field) {
    if (field !== "stake" && this.asksWho()) this.toggle(seat);
    else if (field === "won" && !this.round.values("stake").includes(null)) this.moveTo(this.cell("won", seat));
    else this.moveTo(this.cell("stake", seat));
  }

  /** Most players put in what the one before them did, so that takes one tap. */
  sameStake() {
    if (this.asksWho() || this.seen !== null || this.draft()) return null;
    const stakes = this.round.values("stake");
    return stakes[this.round.order.indexOf(this.cursor.seat) - 1] ?? null;
  }

  confirm() {
    const same = this.sameStake();
    if (same !== null) return this.enter([this.cursor, same]);
    super.confirm();
    letDoubleTapGoBy($("next"));
  }

  clear() {
    if (!this.asksWho()) return super.clear();
    this.ticked = null;
    this.enter(...this.round.order.flatMap((seat) => ["won", "cards"].map((field) => [this.cell(field, seat), null])));
  }

  proposed(cell) {
    if (cell.field !== "won") return super.proposed(cell);
    const ticked = this.winners().includes(cell.seat);
    return ticked === Boolean(this.game.value(cell)) ? null : this.shown(cell, Number(ticked))[0];
  }

  shown(cell, value) {
    if (cell.field !== "won" || value === null) return super.shown(cell, value);
    return value ? ["✓", this.sayPlain("yes")] : ["–", this.sayPlain("no")];
  }

  prompt() {
    return this.asksWho() ? this.say("ask_won") : super.prompt();
  }

  hint() {
    return this.chips ? this.say("pot", { count: sum(this.round.values("stake")) }) : this.say("split");
  }

  irregularity() {
    return this.say(this.round.counts ? "accepted" : "irregular");
  }

  renderKeys() {
    super.renderKeys();
    const who = this.asksWho();
    $("who").hidden = !who;
    $("digits").hidden = who;
    $("to-judge").href = $("to-judge").href.replace(/rounds\/\d+/, `rounds/${this.round.number}`);
    if (who) this.renderWinners();
    else this.renderStake();
  }

  renderWinners() {
    const winners = this.winners();
    for (const key of $("who").children) key.control.checked = winners.includes(Number(key.dataset.seat));
    const scored = this.scoredWinners();
    const names = winners.flatMap((seat, i) => [i ? ", " : "", this.name(seat)]);
    $("clear").hidden = !scored.length;
    $("finish").hidden = scored.length > 0 && String(winners) === String(scored);
    $("finish").disabled = !winners.length;
    fill($("finish"), ...names, names.length ? " · " : "", ...this.say(scored.length ? "save" : "finish"));
    $("finish").setAttribute("aria-label", $("finish").textContent);
  }

  renderStake() {
    const same = this.sameStake();
    const [next] = this.othersMissing();
    let label = this.say(this.seen === null ? "finish" : "save");
    if (next) label = next.field === "won" ? this.say("to_winner") : this.say("next", { name: next.seat });
    if (same !== null) label = [...this.say("same", { count: same }), ...(next ? [] : [" · ", ...label])];
    fill($("next"), ...label);
    $("next").disabled &&= same === null;
    $("finish").hidden = true;
  }
}

new PokerPad().start();
