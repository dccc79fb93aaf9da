// Sends taps in order until each has a definite answer, and follows other phones' changes.

import { Queue } from "./store.js";

const POLL_MS = 1000;
const MAX_PAUSE_MS = 8000;
const TIMEOUT_MS = 8000;

export const taps = new Queue("tap");
/** Conflicts and refusals that the keeper has not seen yet. */
export const problems = new Queue("problem");
/** The games whose taps are turned away because this phone is no longer their keeper. */
export const lockedOut = new Set();

const listeners = [];
const heardListeners = [];
let game = null;
let sending = false;
let pause = POLL_MS;
let timer;

export function onChange(listener) {
  listeners.push(listener);
}

/** Called whenever the game on screen is known to be up to date. */
export function onHeard(listener) {
  heardListeners.push(listener);
}

/** `followed` has `tapUrl`, `pollUrl`, `version()` and `update(reply)`. */
export function follow(followed) {
  game = followed;
  schedule(0);
}

// Not crypto.randomUUID, which plain HTTP lacks.
const newId = () => [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("-");

export function send(url, tap) {
  taps.add({ ...tap, id: newId(), url });
  changed();
  sendWaiting();
}

/** Whether the last request failed. */
export const isAway = () => pause > POLL_MS || !navigator.onLine;

/** Whether the server answers now. Also renews the CSRF token. */
export const probe = () => request(document.body.dataset.tokenUrl).then(({ ok }) => ok, () => false);

export function changed() {
  for (const listener of listeners) listener();
}

async function sendWaiting() {
  if (sending) return;
  sending = true;
  try {
    const tried = new Set();
    for (let tap; (tap = taps.items.find(({ url }) => !tried.has(url))); changed()) {
      if (!(await deliver(tap))) tried.add(tap.url);
    }
  } finally {
    sending = false;
  }
}

async function deliver(tap) {
  let response, reply;
  try {
    response = await post(tap);
    if (response.headers.has("X-Stale-Token")) {
      await probe();
      response = await post(tap);
    }
    reply = await response.json();
  } catch {
    // No answer, or not ours: the tap stays in the queue.
  }
  if (!reply?.outcome) {
    if (response?.headers.has("X-Not-Admitted")) lockedOut.add(tap.url);
    return false;
  }
  lockedOut.delete(tap.url);
  const { outcome, message, retry } = reply;
  const settled = outcome === "stored" || (outcome === "conflict" && foldIn(tap));
  if (!settled) problems.add({ id: tap.id, url: tap.url, outcome, message, retry });
  taps.remove(tap);
  if (tap.url === game?.tapUrl && reply.state.version >= game.version()) hear(reply);
  return true;
}

/**
 * If waiting taps correct one that clashed, replace them all with what they come to, so that the
 * keeper is asked about the last value and not about one that they took back.
 */
function foldIn(clashed) {
  const net = new Map(clashed.edits.map((edit) => [edit[0], edit]));
  const folded = [];
  for (const tap of taps.items.filter(({ url, id }) => url === clashed.url && id !== clashed.id)) {
    if (!tap.edits.some(([cell]) => net.has(cell))) continue;
    for (const [cell, saw, value] of tap.edits) net.set(cell, [cell, net.has(cell) ? net.get(cell)[1] : saw, value]);
    folded.push(tap);
  }
  if (!folded.length) return false;
  const edits = [...net.values()].filter(([, saw, value]) => saw !== value);
  if (edits.length) taps.add({ action: "edit", edits, id: newId(), url: clashed.url }, clashed.at);
  for (const tap of folded) taps.remove(tap);
  return true;
}

function hear(reply) {
  if (reply) game.update(reply);
  for (const listener of heardListeners) listener();
}

function post(tap) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  return request(tap.url, { method: "POST", headers, body: JSON.stringify(tap) });
}

async function request(url, options) {
  try {
    const response = await fetch(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
    pause = response.status < 500 ? POLL_MS : Math.min(pause * 2, MAX_PAUSE_MS);
    return response;
  } catch (error) {
    pause = Math.min(pause * 2, MAX_PAUSE_MS);
    throw error;
  }
}

async function poll() {
  const asked = game.version();
  const response = await request(`${game.pollUrl}?version=${asked}`);
  if (response.headers.has("X-Not-Admitted")) return location.reload();
  if (response.status === 204) hear();
  if (response.status !== 200) return;
  const reply = await response.json();
  // Older than what was asked with means that the server was restored from a copy.
  if (reply.state.version < asked) return location.reload();
  if (reply.state.version > game.version()) {
    hear(reply);
    changed();
  }
}

async function tick() {
  try {
    await sendWaiting();
    const waiting = taps.items.some(({ url }) => url === game?.tapUrl);
    if (game && !document.hidden && !waiting) await poll();
  } catch {
    // The server is away; `pause` has grown.
  }
  schedule(pause);
}

function schedule(delay) {
  clearTimeout(timer);
  timer = setTimeout(tick, delay);
}

function wake() {
  if (document.hidden) return;
  taps.adopt();
  pause = POLL_MS;
  changed();
  schedule(0);
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("pageshow", wake);
schedule(0);
