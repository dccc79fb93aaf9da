// Values that outlive the page. Where the browser refuses to store, the page works all the same.

/** @type {(key: string) => any} */
export function load(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Saving null removes the key.
 * @type {(key: string, value: unknown) => void}
 */
export function save(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Storage is full or switched off.
  }
}

function keys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/**
 * A first-in, first-out list. Each item has a key of its own, so tabs never overwrite each other.
 * @template {{id: string, at: number}} T
 */
export class Queue {
  /** @type {T[]} */
  items = [];

  /** @param {string} name */
  constructor(name) {
    this.prefix = `${name}:`;
    this.adopt();
  }

  /** Take on what other pages have left. */
  adopt() {
    const known = new Set(this.items.map((item) => this.prefix + item.id));
    const found = keys().filter((key) => key.startsWith(this.prefix) && !known.has(key));
    this.items.push(...found.map(load).filter(Boolean));
    this.items.sort((a, b) => a.at - b.at);
  }

  /**
   * Add an item: by default after the last one, even if the clock has been put back.
   * @param {Omit<T, "at">} item
   */
  add(item, at = Math.max(Date.now(), (this.items.at(-1)?.at ?? 0) + 1)) {
    const stamped = /** @type {T} */ ({ ...item, at });
    this.items = [...this.items, stamped].sort((a, b) => a.at - b.at);
    save(this.prefix + item.id, stamped);
  }

  /** @param {T} item */
  remove({ id }) {
    this.items = this.items.filter((item) => item.id !== id);
    save(this.prefix + id, null);
  }
}
