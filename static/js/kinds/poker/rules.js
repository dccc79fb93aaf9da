// A poker night's arithmetic, as games/rules/poker/night.py has it. It needs no page.
import { signedText, sum } from "../../game/sheet.js";

/**
 * What games/rules/poker/betting.py works out for a full round: the seats that showed, best first, and
 * those among whom the next side pot has yet to be settled.
 * @param {Entry[]} entries
 */
export function betting(entries) {
  /** @param {Entry} entry */
  const rankOf = ({ won, rank }) => won || rank;
  const ranks = [...new Set(entries.map(rankOf).filter(Boolean))].sort();
  const ranking = ranks.map((rank) => entries.filter((entry) => rankOf(entry) === rank));
  const covered = Math.max(...ranking.flat().map(({ stake }) => stake));
  const above = entries.filter(({ stake, folded }) => stake > covered && !folded);
  return {
    ranking: above.length === 1 ? [...ranking, above] : ranking,
    contenders: above.length > 1 ? above.map(({ seat }) => seat) : [],
    leftOver: sum(entries.map(({ stake }) => Math.max(0, stake - covered))),
    nextRank: Math.max(...ranks) + 1,
  };
}

/** @type {Scoring["tally"]} */
export function tally(entries, { openPot }) {
  const winners = sum(entries.map(({ won }) => won));
  return openPot && winners && betting(entries).contenders.length ? openPot : winners;
}

/** @type {Scoring["scores"]} */
export function scores({ entries }, { fields, openPot }) {
  const winners = entries.filter(({ won }) => won);
  // With no winner, everybody takes their stake back.
  if (!fields.includes("stake") || !winners.length) return entries.map(({ won }) => won);
  const gains = entries.map(() => 0);
  /**
   * Share out what was put in between two levels.
   * @type {(takers: Entry[], below: number, level: number) => void}
   */
  const share = (takers, below, level) => {
    const parts = entries.map(({ stake }) => Math.max(0, Math.min(stake, level) - below));
    const pot = sum(parts);
    entries.forEach((entry, i) => {
      const place = takers.indexOf(entry);
      // Entries begin at the dealer's left, and so do the odd chips.
      gains[i] += (place < 0 ? 0 : Math.floor(pot / takers.length) + Number(place < pot % takers.length)) - parts[i];
    });
  };
  if (!openPot) share(winners, 0, Infinity);
  let settled = 0;
  for (const tied of openPot ? betting(entries).ranking : []) {
    for (const level of tied.map(({ stake }) => stake).sort((a, b) => a - b)) {
      const takers = tied.filter(({ stake }) => stake >= level);
      if (level > settled) share(takers, settled, level);
      settled = Math.max(settled, level);
    }
  }
  return gains;
}

/** @type {Scoring["entryText"]} */
export function entryText({ seat, stake, won }, round) {
  const chips = stake !== undefined && (round.counts ? signedText(round.scores[seat]) : `(${stake})`);
  return [[won && "✓", chips].filter(Boolean).join(" "), won ? "good" : ""];
}
