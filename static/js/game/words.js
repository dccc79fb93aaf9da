// The pad's sentences, in the reader's language. games/kinds/pad.py has them.
import { data, element } from "../dom.js";

/** @typedef {(string | HTMLElement)[]} Parts */

/** @type {{headings: Record<string, string>, texts: Record<string, string | string[]>}} */
export const { headings, texts } = data("setup");

/** @param {string} name */
export const nameTag = (name) => element("span", "name", name);

/**
 * A sentence as parts for `fill`, in which the value `name` can be cut short by itself.
 * @type {(key: string, values?: Record<string, unknown>) => Parts}
 */
export function sayParts(key, values = {}) {
  const text = [texts[key]].flat().at(values.count === 1 ? 0 : -1) ?? "";
  return text.split(/\{(\w+)\}/).map((part, i) => {
    if (i % 2 === 0) return part;
    return part === "name" ? nameTag(String(values.name)) : String(values[part]);
  });
}

/** @type {Say} */
export const say = (key, values) => element("p", "", ...sayParts(key, values)).textContent;
