// A game as this phone knows it: the server's cells, with the waiting taps on top.
// It mirrors games/rules/sheet.py as far as whose turn it is. It never scores.

export const cellKey = ({ round, seat, field }) => (seat ? `${round}.${seat}.${field}` : `${round}.${field}`);

export function parseCell(key) {
  const [round, seat, field] = key.split(".");
  return field ? { round: Number(round), seat: Number(seat), field } : { round: Number(round), field: seat };
}

export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

export class Game {
  /** `tally` gives a full round's check figure from the values of its last field. */
  constructor(state, taps, fields, tally) {
    Object.assign(this, { plan: state.plan, fields, tally });
    this.cells = { ...state.cells };
    this.undo = [...state.undo];
    this.redo = [...state.redo];
    for (const tap of taps) this.play(tap);
  }

  // The server may have this tap already, if only its reply was lost, so playing it twice is safe.
  play({ id, action, target, edits }) {
    for (const [key, , value] of edits) this.cells[key] = value;
    if (action === "edit") {
      if (this.undo[0]?.id !== id) this.undo.unshift({ id, edits });
      this.redo = [];
    } else if (edits.length && this[action][0]?.id === target) {
      this[action === "undo" ? "redo" : "undo"].unshift({ ...this[action].shift(), theirs: false });
    }
  }

  value(cell) {
    return this.cells[cellKey(cell)] ?? null;
  }

  round(number) {
    const plan = this.plan[number - 1];
    const { order, tallies } = plan;
    const cells = this.fields.flatMap((field) => order.map((seat) => ({ round: number, seat, field })));
    const missing = cells.filter((cell) => this.value(cell) === null);
    const values = (field) => order.map((seat) => this.value({ round: number, seat, field }));
    const tally = missing.length ? null : this.tally(values(this.fields.at(-1)));
    const regular = tallies.includes(tally);
    const accepted = tally !== null && tally === this.value({ round: number, field: "accepted" });
    const begun = missing.length < cells.length;
    return { ...plan, number, missing, values, tally, regular, begun, counts: regular || accepted };
  }

  /** The last round begun, or the next if that one counts. */
  current() {
    const entered = Object.keys(this.cells).filter((key) => this.cells[key] !== null);
    const entries = entered.map(parseCell).filter(({ field }) => this.fields.includes(field));
    const last = entries.reduce((latest, { round }) => Math.max(latest, round), 1);
    return this.round(this.round(last).counts && last < this.plan.length ? last + 1 : last);
  }
}
