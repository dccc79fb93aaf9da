// Wizard's keys: one number for each bid, one for each player's tricks, and the finishing button.

import { sum } from "./game.js";
import { $, Pad, fill, span } from "./pad.js";

class WizardPad extends Pad {
  tally = sum;
  keys = [...($("numbers")?.children ?? [])];
  /** A digit from the keyboard that a second one may follow. */
  typed = "";

  listen() {
    super.listen();
    this.onPress($("numbers"), (key) => this.press(Number(key.value)));
    $("finish").addEventListener("click", () => this.enter(...this.fills()));
    const menu = $("trump").parentElement;
    this.onPress(menu, ({ dataset }) => {
      menu.open = false;
      this.enter([this.cell("trump"), dataset.trump || null]);
    });
  }

  press(number) {
    this.typed = "";
    if (number > this.round.hand) this.tell("range", { count: this.round.hand });
    else if (this.cursor) this.enterNumber(number);
  }

  typeDigit(digit) {
    // Two digits that make too large a number are two players' numbers.
    if (this.typed && Number(this.typed + digit) > this.round.hand) this.press(Number(this.typed));
    const typed = this.typed + digit;
    if (typed !== "0" && Number(typed) * 10 <= this.round.hand) this.typed = typed;
    else this.press(Number(typed));
  }

  pressKey(event) {
    if (/^\d$/.test(event.key)) this.typeDigit(event.key);
    else if (event.key === "Enter" && this.typed) this.press(Number(this.typed));
    else if (event.key === "Enter" && event.target === document.body) this.enter(...this.fills());
    else if (event.key === "Backspace" && this.typed) this.typed = "";
    else if (event.key === "Backspace" && this.seen !== null) this.clear();
    else return;
    event.preventDefault();
    this.render();
  }

  pickRow(seat, tappedField) {
    const bidding = this.round.values("bid").includes(null);
    let field = tappedField ?? (bidding ? "bid" : "tricks");
    // While bids are open, a tap on the empty tricks cell is a tap on the row.
    if (bidding && this.game.value(this.cell(field, seat)) === null) field = "bid";
    this.typed = "";
    this.pick(this.cell(field, seat));
  }

  /** The bid that is due, if this is a player's own phone. */
  dueBid() {
    const [due] = this.round.missing;
    return this.ownSeat && !this.picked && due?.field === "bid" ? due : null;
  }

  /** A player's own phone asks for nobody else's bid. */
  nextCell() {
    if (!this.dueBid()) return super.nextCell();
    return this.round.missing.find(({ seat, field }) => seat === this.ownSeat && field === "bid") ?? null;
  }

  prompt() {
    const due = this.dueBid();
    if (!due) return super.prompt();
    if (!this.cursor) return this.say("waiting", { name: due.seat });
    return this.say(due.seat === this.ownSeat || this.bidsAreSecret() ? "ask_own" : "ask_own_after", { name: due.seat });
  }

  bidsAreSecret() {
    const { values } = this.round;
    return Boolean(this.constants.secret) && values("bid").includes(null) && values("tricks").includes(null);
  }

  shown(cell, value) {
    const secret = value !== null && cell.field === "bid" && this.bidsAreSecret();
    return secret ? [this.constants.secret, this.sayPlain("hidden")] : super.shown(cell, value);
  }

  tricksLeft() {
    return this.round.hand - sum(this.round.values("tricks"));
  }

  /** The missing tricks as [cell, value], where they are evident: see games/rules/wizard.py. */
  fills() {
    const { missing } = this.round;
    if (this.seen !== null || missing.some(({ field }) => field === "bid")) return [];
    const left = this.tricksLeft();
    if (left === 0 || (left > 0 && missing.length === 1)) return missing.map((cell) => [cell, left]);
    const bids = missing.map((cell) => [cell, this.game.value({ ...cell, field: "bid" })]);
    return sum(bids.map(([, bid]) => bid)) === left ? bids : [];
  }

  proposed({ seat, field }) {
    if (this.typed && seat === this.cursor?.seat && field === this.cursor.field) return this.bidsAreSecret() ? "_" : `${this.typed}_`;
    if (!this.canEdit || field !== "tricks") return null;
    return this.fills().find(([cell]) => cell.seat === seat)?.[1] ?? null;
  }

  hint() {
    if (this.bidsAreSecret()) {
      const count = this.round.values("bid").filter((bid) => bid !== null).length;
      return this.say("secret_bids", { count, players: this.round.order.length });
    }
    const bids = this.say("bids", { sum: sum(this.round.values("bid")), count: this.round.hand });
    if (this.cursor?.field !== "tricks") return bids;
    const left = this.tricksLeft();
    return [...bids, " · ", ...this.say(left < 0 ? "over" : "left", { count: Math.abs(left) })];
  }

  irregularity() {
    const { counts, tally, hand } = this.round;
    return this.say(counts ? "accepted" : "irregular", { tally, count: hand });
  }

  render() {
    super.render();
    const wholeDeckDealt = this.round.hand * this.round.order.length === this.constants.deck;
    const trump = this.game.value(this.cell("trump")) ?? (wholeDeckDealt ? "none" : "");
    $("trump").dataset.trump = trump;
    fill($("trump"), ...this.say(trump ? `trump_${trump}` : "trump"));
  }

  renderKeys() {
    const tricks = this.cursor?.field === "tricks";
    const bid = tricks && this.game.value({ ...this.cursor, field: "bid" });
    this.keys.forEach((key, number) => {
      key.hidden = number > this.round.hand;
      key.disabled = !this.cursor;
      key.classList.toggle("likely", !this.bidsAreSecret() && number === (this.seen ?? bid));
      key.classList.toggle("unlikely", tricks && this.seen === null && number > this.tricksLeft());
    });
    const fills = this.fills().map(([{ seat }, took], i, all) =>
      span("", this.name(seat), ` ${took}`, span("joiner", i + 1 < all.length ? ", " : "")),
    );
    $("finish").hidden = !fills.length;
    fill($("fills"), ...fills);
    $("finish").setAttribute("aria-label", `${$("fills").textContent} · ${this.sayPlain("finish")}`);
  }
}

new WizardPad().start();
