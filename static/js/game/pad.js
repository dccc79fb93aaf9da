// The part of the pad that all games share: the cursor, the rows, undo, and the link to the server.
// A game's own script extends Pad with its keys.

import { Game, cellKey, parseCell } from "./game.js";
import { Guard } from "./guard.js";
import { follow, isAway, onChange, probe, send, taps } from "../sync.js";

const NOTICE_MS = 3500;

export const $ = (id) => document.getElementById(id);
const { fields: fieldNames, names, texts, constants, pinned, picked, ownSeat } = JSON.parse($("setup").text);
const { tapUrl, pollUrl } = $("page").dataset;
const rows = [...document.querySelectorAll(".player")];

/** Put strings and elements into `element`, but only if they differ: that spares screen readers. */
export function fill(element, ...parts) {
  const fresh = document.createElement("p");
  fresh.append(...parts);
  if (fresh.innerHTML !== element.innerHTML) element.replaceChildren(...fresh.childNodes);
}

export function span(className, ...parts) {
  const element = Object.assign(document.createElement("span"), className && { className });
  element.append(...parts);
  return element;
}

/** For a control that a tap has just given another meaning; see `arrive` in base.css. */
export function letDoubleTapGoBy(element) {
  element.animate({ pointerEvents: ["none", "none"] }, 350);
}

export class Pad {
  state = JSON.parse($("state").text);
  layout = this.state.layout;
  fields = Object.keys(fieldNames);
  picked = picked && parseCell(picked);
  canEdit = Boolean($("tap"));
  constants = constants;
  url = tapUrl;
  ownSeat = pinned ? null : ownSeat;
  guard = new Guard();

  start() {
    history.replaceState(null, "", location.pathname);
    follow({ tapUrl, pollUrl, version: () => this.state.version, update: (reply) => this.update(reply) });
    onChange(() => this.render());
    if (this.canEdit) this.listen();
    this.render();
  }

  listen() {
    // The buttons are those of plain forms; with the script running, none of them loads a page.
    for (const form of [$("tap"), $("pick")]) form.addEventListener("submit", (event) => event.preventDefault());
    for (const row of rows) {
      row.addEventListener("click", ({ target }) => this.pickRow(Number(row.dataset.seat), target.dataset.field));
    }
    $("undo").addEventListener("click", () => this.step("undo"));
    $("redo").addEventListener("click", () => this.step("redo"));
    $("clear").addEventListener("click", () => this.clear());
    $("accept").addEventListener("click", () => this.enter([this.cell("accepted"), this.round.tally]));
    addEventListener("click", (event) => this.screenTap(event), { capture: true });
    addEventListener("keydown", (event) => {
      if (event.altKey || event.repeat || document.querySelector("dialog[open], .menu[open]")) return;
      if (!(event.ctrlKey || event.metaKey)) return this.pressKey(event);
      if (event.key.toLowerCase() === "z") this.step(event.shiftKey ? "redo" : "undo");
    });
  }

  screenTap(event) {
    const control = event.target.closest("a, button");
    if (control?.matches("a") && isAway()) this.leaveIfServerAnswers(event, control.href);
    // After a real click, Enter should be the finishing button and not that key again.
    else if (event.detail) control?.blur();
  }

  /** The browser's own error page would take the pad away until the network is back. */
  async leaveIfServerAnswers(event, address) {
    event.preventDefault();
    this.tell("away");
    if (await probe()) location.assign(address);
  }

  /** Call `handler` with the button that was pressed in a group. */
  onPress(group, handler) {
    group.addEventListener("click", ({ target }) => target.matches("button") && handler(target));
  }

  cell(field, seat) {
    return { round: this.round.number, seat, field };
  }

  name(seat) {
    return span("name", names[seat]);
  }

  /** A text as parts for `fill`. `name` is a seat. */
  say(key, values = {}) {
    const text = [texts[key]].flat().at(values.count === 1 ? 0 : -1);
    const value = (name) => (name === "name" ? this.name(values.name) : String(values[name] ?? constants[name]));
    return text.split(/\{(\w+)\}/).map((part, i) => (i % 2 ? value(part) : part));
  }

  sayPlain(key, values) {
    return this.say(key, values).map((part) => part.textContent ?? part).join("");
  }

  /** Each argument is [cell, value]. Together they are one tap, and one step of undo. */
  enter(...values) {
    if (values.some(([cell]) => cell.seat) && this.turnedAway()) return;
    this.record(values.map(([cell, value]) => [cell, this.game.value(cell), value]));
  }

  /** A number for the player whose turn it is, or was when the thumb set off. */
  enterNumber(number) {
    const { before } = this.guard;
    if (before && !before.cell) return this.turnedAway();
    const moved = this.cursorMoved();
    if (moved) this.tell("went_to", { name: before.cell.seat });
    // With the value seen then, the server asks if the other phone has entered a different one.
    const { seen } = this.picked?.held ? this.picked : (before ?? this);
    this.record([[moved ? before.cell : this.cursor, seen, number]]);
  }

  cursorMoved() {
    const { before } = this.guard;
    return Boolean(before) && (before.cell && cellKey(before.cell)) !== (this.cursor && cellKey(this.cursor));
  }

  /** Whether a tap that names several cells came too soon after another phone's change. */
  turnedAway() {
    if (!this.guard.before) return false;
    this.tell("moved");
    return true;
  }

  record(edits) {
    const changes = edits.filter(([cell, , value]) => this.game.value(cell) !== value);
    if (edits.some(([cell]) => cell.seat)) this.picked = null;
    this.guard.lower();
    // The page is not loaded again, so what it came with would keep its room for the whole game.
    for (const message of document.querySelectorAll("main > [role=status]")) message.remove();
    if (changes.length) send(tapUrl, { action: "edit", edits: changes.map(([cell, ...rest]) => [cellKey(cell), ...rest]) });
    else this.render();
  }

  clear() {
    this.enter([this.cursor, null]);
  }

  pick(cell) {
    this.picked = cell;
    this.guard.lower();
    this.render();
  }

  step(action) {
    const step = this.game[action][0];
    if (!step) return;
    if (action === "undo" && step.theirs && isAway()) return this.tell("undo_away");
    if (action === "undo" && step.theirs && taps.items.some(({ target }) => target === step.id)) return;
    // The server asks before it undoes another phone's entry, so nothing is shown as undone yet.
    const undone = step.theirs ? [] : step.edits.map(([key, old, value]) => [key, value, old]);
    const edits = action === "undo" ? undone : step.edits;
    this.picked = null;
    this.guard.lower();
    send(tapUrl, { action, target: step.id, edits });
  }

  update({ state, html, outcome, message }) {
    const before = { cell: this.marked(), seen: this.seen, view: this.view() };
    this.keepHalfMadeEntry();
    this.state = state;
    this.render();
    if (this.canEdit && this.view() !== before.view) this.guard.raise(before);
    for (const part of new DOMParser().parseFromString(html, "text/html").body.children) {
      if ($(part.id)) fill($(part.id), ...part.childNodes);
    }
    if (outcome === "stored" && message) this.notify(message);
  }

  /** Differs whenever a tap would mean something else. */
  view() {
    return JSON.stringify([this.round.number, this.round.order, this.fields.map(this.round.values), this.game.value(this.cell("cloud"))]);
  }

  /** Whatever another phone does, the cursor stays on a cell that the keeper has picked. */
  keepHalfMadeEntry() {
    if (this.picked && !this.picked.held) this.picked = { ...this.picked, held: true, seen: this.seen };
  }

  nextCell() {
    return this.round.missing[0] ?? null;
  }

  tell(key, values) {
    this.notify(this.sayPlain(key, values));
  }

  notify(message) {
    Object.assign($("notice"), { textContent: message, hidden: false });
    clearTimeout(this.noticeTimer);
    this.noticeTimer = setTimeout(() => ($("notice").hidden = true), NOTICE_MS);
  }

  render() {
    const waiting = taps.items.filter(({ url }) => url === tapUrl);
    const outdated = this.state.layout !== this.layout || !(this.state.running || pinned);
    if (outdated && !waiting.length && !this.leaving) {
      this.leaving = true;
      location.replace(location.pathname);
    }
    this.game = new Game(this.state, waiting, this.fields, this.tally);
    const held = pinned ?? (this.picked?.held && this.picked.round);
    const round = (this.round = held ? this.game.round(held) : this.game.current());
    if (this.picked?.round !== round.number) this.picked = null;
    this.cursor = this.picked ?? this.nextCell();
    this.seen = this.cursor && this.game.value(this.cursor);

    fill($("title"), ...this.say("title", { round: round.number }));
    fill($("subtitle"), ...this.say("deal", { name: round.order.at(-1), count: round.hand }));
    fill($("prompt"), ...(this.canEdit || this.cursor ? this.prompt() : []));
    fill($("hint").firstChild, ...this.hint());
    $("warning").hidden = round.tally === null || round.regular;
    fill($("warning-text"), ...($("warning").hidden ? [] : this.irregularity()));
    $("page").classList.toggle("complete", !round.missing.length);
    this.pending = this.totalsPending(waiting);
    $("page").classList.toggle("pending", this.pending);
    for (const row of rows) this.renderRow(row);
    if (!this.canEdit) return;
    $("undo").disabled = !this.game.undo.length;
    $("redo").hidden = !this.game.redo.length;
    $("accept").hidden = round.counts;
    $("clear").hidden = this.seen === null;
    this.renderKeys();
  }

  totalsPending(waiting) {
    const saved = new Game(this.state, [], this.fields, this.tally);
    const touched = waiting.flatMap(({ edits }) => edits.map(([key]) => parseCell(key).round));
    return touched.some((n) => this.state.plan[n - 1] && (saved.round(n).counts || this.game.round(n).counts));
  }

  prompt() {
    return this.cursor ? this.say(`ask_${this.cursor.field}`, { name: this.cursor.seat }) : this.say("correct");
  }

  /** A cell's text, and how it is read aloud. */
  shown(_cell, value) {
    return [value ?? "", value ?? texts.empty];
  }

  /** The cell that is marked as next. */
  marked() {
    return this.cursor;
  }

  renderRow(row) {
    const seat = Number(row.dataset.seat);
    const marked = this.marked();
    row.hidden = !this.round.order.includes(seat);
    row.setAttribute("aria-current", marked?.seat === seat);
    row.querySelector("[data-dealer]").hidden = this.round.order.at(-1) !== seat;
    for (const button of row.querySelectorAll("[data-field]")) {
      const cell = this.cell(button.dataset.field, seat);
      const [text, value] = this.shown(cell, this.game.value(cell));
      const proposed = this.proposed(cell);
      button.textContent = proposed ?? text;
      button.classList.toggle("long", String(text).includes("→"));
      button.classList.toggle("proposed", proposed !== null);
      button.classList.toggle("cursor", marked?.seat === seat && marked.field === cell.field);
      const spoken = { name: seat, field: fieldNames[cell.field], value };
      button.setAttribute("aria-label", this.sayPlain("cell", spoken));
    }
  }
}
