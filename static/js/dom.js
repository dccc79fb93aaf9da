// Finding and filling the parts of a page.

/**
 * The element that the page is known to have.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function one(selector, root = document) {
  const found = root.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {T[]}
 */
export function all(selector, root = document) {
  return /** @type {T[]} */ ([...root.querySelectorAll(selector)]);
}

/** @type {(selector: string, root?: ParentNode) => HTMLButtonElement[]} */
export const buttons = all;
/** @type {(selector: string, root?: ParentNode) => HTMLButtonElement} */
export const button = one;
/** @type {(selector: string, root?: ParentNode) => HTMLInputElement} */
export const input = one;

/**
 * Call `handler` with whichever button inside `group` is pressed.
 * @type {(group: Element, handler: (button: HTMLButtonElement) => unknown) => void}
 */
export function onPress(group, handler) {
  group.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && handler(target));
}

/**
 * The text with its {placeholders} filled in.
 * @type {(text: string | undefined, values: Record<string, unknown>) => string}
 */
export const format = (text, values) => (text ?? "").replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

export const timeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
