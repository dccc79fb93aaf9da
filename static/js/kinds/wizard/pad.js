// Wizard's keys: one number for each bid, one for each player's tricks, and the finishing button.

import { evidentTricks, renderFinish } from "./finishing.js";
import { sum } from "../../game/game.js";
import { $, Pad, fill } from "../../game/pad.js";

class WizardPad extends Pad {
  tally = sum;
  keys = [...($("numbers")?.children ?? [])];
  /** The plain one and, with the Bomb in the deck, the one for a trick fewer. */
  finishButtons = [...document.querySelectorAll(".finish")];
  /** A digit from the keyboard that a second one may follow. */
  typed = "";

  listen() {
    super.listen();
    this.onPress($("numbers"), (key) => this.press(Number(key.value)));
    this.finishButtons.forEach((button, i) => button.addEventListener("click", () => this.finish(this.endings()[i])));
    $("anyway")?.addEventListener("click", ({ target }) => this.enterNumber(Number(target.value)));
    if ($("cloud")) this.onPress($("cloud"), (key) => this.moveBid(key));
    const menu = $("trump").parentElement;
    this.onPress(menu, ({ dataset }) => {
      menu.open = false;
      this.enter([this.cell("trump"), dataset.trump || null]);
    });
  }

  press(number) {
    this.typed = "";
    if (number > this.round.hand) this.tell("range", { count: this.round.hand });
    else if (number === this.forbidden() && !this.cursorMoved()) this.notify($("ban-reason").textContent);
    else if (this.cursor) this.enterNumber(number);
  }

  finish(fills) {
    this.enter(...fills.map(([seat, took]) => [this.cell("tricks", seat), took]));
  }

  moveBid(key) {
    $("cloud").open = false;
    const { move } = key.dataset;
    if (!this.turnedAway()) this.enter([this.cell("cloud"), move ? [Number(key.parentElement.dataset.seat), Number(move)] : null]);
  }

  /** A seat's bid as `called` and as scored, and whether the Cloud moved it. */
  bidOf(seat) {
    const called = this.game.value(this.cell("bid", seat));
    const [holder, move] = this.game.value(this.cell("cloud")) ?? [];
    const clouded = holder === seat && called !== null;
    return { seat, called, clouded, bid: clouded ? Math.max(0, called + move) : called };
  }

  /** The bid that is struck out, while the dealer's is asked for. */
  forbidden() {
    const { ban, order, values } = this.round;
    const others = values("bid").slice(0, -1);
    if (!ban || this.cursor?.field !== "bid" || this.cursor.seat !== order.at(-1) || others.includes(null)) return null;
    // Who leads is not known while totals are pending; the server marks a breach.
    if (ban.limit === "canadian" && this.pending) return null;
    const bid = ban.sum - sum(others);
    return bid >= ban.lowest ? bid : null;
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
    else if (event.key === "Enter" && event.target === document.body) this.finish(this.onlyEnding());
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
    if (secret) return [this.constants.secret, this.sayPlain("hidden")];
    const { clouded, bid: moved } = this.bidOf(cell.seat);
    if (clouded && cell.field === "bid") return [`${value}→${moved}`, this.sayPlain("moved_bid", { bid: value, moved })];
    return super.shown(cell, value);
  }

  tricksLeft() {
    return this.round.hand - sum(this.round.values("tricks"));
  }

  /** The missing tricks as [seat, tricks], for each finishing button. */
  endings() {
    const { missing, hand, tallies } = this.round;
    const due = this.seen === null && missing.every(({ field }) => field === "tricks");
    const open = missing.map(({ seat }) => this.bidOf(seat));
    return tallies.map((tally) => (due ? evidentTricks(open, this.tricksLeft() - hand + tally) : []));
  }

  /** What Enter fills in and the rows show: nothing, where the Bomb may have taken a trick. */
  onlyEnding() {
    const [plain, bomb = []] = this.endings();
    return bomb.length ? [] : plain;
  }

  proposed({ seat, field }) {
    if (this.typed && seat === this.cursor?.seat && field === this.cursor.field) return this.bidsAreSecret() ? "_" : `${this.typed}_`;
    if (!this.canEdit || field !== "tricks") return null;
    return this.onlyEnding().find(([other]) => other === seat)?.[1] ?? null;
  }

  hint() {
    if (this.bidsAreSecret()) {
      const count = this.round.values("bid").filter((bid) => bid !== null).length;
      return this.say("secret_bids", { count, players: this.round.order.length });
    }
    if (this.round.regular && this.round.tally < this.round.hand) return this.say("bombed");
    const bids = this.say("bids", { sum: sum(this.round.values("bid")), count: this.round.hand });
    if (this.cursor?.field !== "tricks") return bids;
    const left = this.tricksLeft();
    return [...bids, " · ", ...this.say(left < 0 ? "over" : "left", { count: Math.abs(left) })];
  }

  irregularity() {
    const { counts, tally, tallies: [count, fewer] } = this.round;
    const allowed = fewer === undefined ? count : this.sayPlain("short", { count, fewer });
    return this.say(counts ? "accepted" : "irregular", { tally, count: allowed });
  }

  render() {
    super.render();
    const trump = this.game.value(this.cell("trump")) ?? (this.round.noTrump ? "none" : "");
    $("trump").dataset.trump = trump;
    fill($("trump"), ...this.say(trump ? `trump_${trump}` : "trump"));
  }

  renderKeys() {
    const tricks = this.cursor?.field === "tricks";
    const bid = tricks && this.bidOf(this.cursor.seat).bid;
    const forbidden = this.forbidden();
    this.keys.forEach((key, number) => {
      key.hidden = number > this.round.hand;
      key.disabled = !this.cursor;
      key.classList.toggle("forbidden", number === forbidden);
      key.classList.toggle("likely", !this.bidsAreSecret() && number === (this.seen ?? bid));
      key.classList.toggle("unlikely", tricks && this.seen === null && number > this.tricksLeft());
    });
    const endings = this.endings();
    const both = endings.filter((fills) => fills.length).length > 1;
    this.finishButtons.forEach((button, i) => renderFinish(this, button, endings[i] ?? [], both));
    if ($("ban")) this.renderBan(forbidden);
    if ($("cloud")) this.renderCloud();
  }

  renderBan(bid) {
    $("ban").hidden = bid === null;
    if (bid === null) return;
    fill($("ban-reason"), ...this.say(`ban_${this.round.ban.limit}`, { bid, count: this.round.hand }));
    fill($("anyway"), ...this.say("anyway", { bid }));
    $("anyway").value = bid;
  }

  renderCloud() {
    $("cloud").hidden = this.round.values("bid").includes(null);
    $("cloud").open &&= !$("cloud").hidden;
    for (const row of $("cloud").querySelectorAll("[data-seat]")) {
      const { seat, called, clouded, bid } = this.bidOf(Number(row.dataset.seat));
      row.hidden = called === null || $("cloud").hidden;
      for (const key of row.querySelectorAll("button")) {
        const moved = called + Number(key.dataset.move);
        key.disabled = moved < 0;
        key.textContent = key.disabled ? "–" : moved;
        key.setAttribute("aria-label", key.disabled ? "" : this.sayPlain("cloud_to", { name: seat, moved }));
        key.setAttribute("aria-pressed", clouded && moved === bid);
      }
    }
  }
}

new WizardPad().start();
