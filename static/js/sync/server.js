// Asking the server through htmx, and following the game on screen.
import { data, one } from "../dom.js";
import { keepGame, save } from "../store.js";

/** @typedef {{status: number, header(name: string): string | null, answer: Answer | null, snapshot: Snapshot | null}} Reply */

export const RETRY_MS = 1000;
export const MAX_PAUSE_MS = 8000;
const PROBE_MS = 3000;

/**
 * What the scripts tell each other:
 * - "taps" when the waiting taps, or what holds them up, have changed;
 * - "answered" when the keeper has answered a question, with the cells' keys if it was a clash;
 * - "delivered" when the last waiting tap is stored;
 * - "contact" when a request has ended, well or badly.
 */
export const events = new EventTarget();
/** @type {(name: string, detail?: unknown) => void} */
export const announce = (name, detail) => void events.dispatchEvent(new CustomEvent(name, { detail }));

export const link = {
  /** Whether the last request went unanswered. */
  away: false,
  /** When the game on screen was last known to be up to date. */
  heardAt: Date.now(),
  /** Whether the last attempt to hear of it failed. */
  behind: false,
};
export const isAway = () => link.away || !navigator.onLine;
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

/**
 * The page's game. `hear` gets each current snapshot, or null if nothing has changed, and says
 * whether the reply's fragments are to be swapped in.
 * @type {{snapshot: Snapshot, hear(snapshot: Snapshot | null): boolean} | null}
 */
let game = null;
let pause = RETRY_MS;
let timer = 0;
let polling = false;
// A page's scripts run before htmx has seen its forms.
const htmxIsReady = new Promise((done) => addEventListener("DOMContentLoaded", done));

/**
 * Have one of the page's hidden forms send its request. `read` gets the reply, or status 0 if none
 * came, and says whether htmx is to swap its fragments in.
 * @param {HTMLElement} form
 * @param {string} path
 * @param {Record<string, string>} fields
 * @param {(reply: Reply) => boolean} read
 * @returns {Promise<void>}
 */
export async function request(form, path, fields, read) {
  await htmxIsReady;
  const ended = new AbortController();
  /** @type {(name: string, listener: (detail: any) => void) => void} */
  const on = (name, listener) =>
    form.addEventListener(`htmx:${name}`, (event) => listener(/** @type {CustomEvent} */ (event).detail), {
      signal: ended.signal,
    });
  /** @param {XMLHttpRequest} xhr */
  const readXhr = (xhr) => {
    const page = new DOMParser().parseFromString(xhr.response, "text/html");
    // From 502 on, it is a proxy that speaks, or a server without its database.
    link.away = !xhr.status || xhr.status > 501;
    const header = xhr.getResponseHeader.bind(xhr);
    return read({ status: xhr.status, header, answer: data("answer", page), snapshot: data("snapshot", page) });
  };
  return new Promise((done) => {
    on("configRequest", (detail) => {
      Object.assign(detail, { path }).headers["X-CSRFToken"] = csrfToken();
      Object.assign(detail.parameters, fields);
    });
    on("beforeSwap", (detail) => {
      detail.shouldSwap = readXhr(detail.xhr);
    });
    on("afterRequest", ({ xhr }) => {
      ended.abort();
      if (!xhr.status) readXhr(xhr);
      announce("contact");
      done();
    });
    htmx.trigger(form, "send");
  });
}

/** Whether the server answers now. This also renews the CSRF cookie. */
export async function probe() {
  const late = new AbortController();
  setTimeout(() => late.abort(), PROBE_MS);
  const response = await fetch(document.body.dataset.tokenUrl ?? "", { signal: late.signal }).catch(() => null);
  link.away = response?.status !== 204;
  return !link.away;
}

/**
 * Pass a snapshot on to the page, unless it is another game's, or older than what the page has.
 * @param {Snapshot} snapshot
 */
export function hear(snapshot) {
  keepGame(snapshot);
  if (snapshot.url !== game?.snapshot.url || snapshot.version < game.snapshot.version) return false;
  Object.assign(link, { heardAt: Date.now(), behind: false });
  return game.hear(snapshot);
}

/** @param {NonNullable<typeof game>} followed */
export function follow(followed) {
  game = followed;
  link.heardAt = game.snapshot.heardAt ?? link.heardAt;
  keepGame(game.snapshot);
  poll();
}

/** Ask for changes now, and again after a pause that grows while the server is away. */
export async function poll() {
  if (!game || polling || document.hidden) return;
  const followed = game;
  const { url, version } = followed.snapshot;
  clearTimeout(timer);
  polling = true;
  // A game that was started on this phone is not on the server before its start is delivered.
  if (version) {
    await request(one("#poll"), `${url}poll/`, { version: String(version) }, ({ status, header, snapshot }) => {
      // A version below the one asked with means that the server was restored from a copy.
      if (header("X-Not-Admitted") || (snapshot && snapshot.version < version)) {
        save(`game:${url}`, null);
        location.reload();
        return false;
      }
      link.behind = !(snapshot || status === 204);
      if (status === 204) {
        link.heardAt = Date.now();
        followed.hear(null);
      }
      return Boolean(snapshot && hear(snapshot));
    });
  }
  polling = false;
  pause = link.behind ? Math.min(pause * 2, MAX_PAUSE_MS) : RETRY_MS;
  timer = setTimeout(poll, pause);
}
