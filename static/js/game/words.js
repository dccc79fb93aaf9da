// The pad's sentences, in the reader's language. games/kinds/pad.py has them.
import { data, element } from "../dom.js";

/** @typedef {(string | HTMLElement)[]} Parts */

/** @type {{headings: Record<string, string>, texts: Record<string, string | string[]>}} */
export const { headings, texts } = data("setup");

/**
 * A name that can be cut short, as games/text/players.py draws it.
 * @param {string} name
 * @param {string} [end] what has to stay of it
 */
export function nameTag(name, end) {
  if (!end) return element("span", "name", name);
  const parted = element("span", "parted");
  Object.assign(parted.dataset, { start: name.slice(0, -end.length), end });
  parted.setAttribute("aria-hidden", "true");
  return element("span", "name", element("span", "unseen", name), parted);
}

/**
 * A sentence as parts for `fill`. A value can be an element.
 * @type {(key: string, values?: Record<string, unknown>) => Parts}
 */
export function sayParts(key, values = {}) {
  const text = [texts[key]].flat().at(values.count === 1 ? 0 : -1) ?? "";
  return text.split(/\{(\w+)\}/).map((part, i) => {
    if (i % 2 === 0) return part;
    const value = values[part];
    return value instanceof HTMLElement ? value : String(value);
  });
}

/** @type {Say} */
export const say = (key, values) => element("p", "", ...sayParts(key, values)).textContent;
