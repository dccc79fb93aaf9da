// A poker night's arithmetic, as games/rules/poker/night.py has it. It needs no page.
import { signedText, sum } from "../../game/sheet.js";

/** @type {Scoring["tally"]} */
export const tally = (entries) => sum(entries.map(({ won }) => won));

/** @type {Scoring["scores"]} */
export function scores({ entries }, { fields }) {
  const winners = entries.filter(({ won }) => won);
  // With no winner, everybody takes their stake back.
  if (!fields.includes("stake") || !winners.length) return entries.map(({ won }) => won);
  const pot = sum(entries.map(({ stake }) => stake));
  // Entries begin at the dealer's left, and so do the odd chips.
  /** @param {Entry} winner */
  const share = (winner) => Math.floor(pot / winners.length) + Number(winners.indexOf(winner) < pot % winners.length);
  return entries.map((entry) => (entry.won ? share(entry) : 0) - entry.stake);
}

/** @type {Scoring["entryText"]} */
export function entryText({ seat, stake, won }, round) {
  const chips = stake !== undefined && (round.counts ? signedText(round.scores[seat]) : `(${stake})`);
  return [[won && "✓", chips].filter(Boolean).join(" "), won ? "good" : ""];
}
