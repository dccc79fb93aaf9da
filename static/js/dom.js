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

/**
 * The JSON in a script element, or null if there is no such element.
 * @type {(id: string, root?: ParentNode) => any}
 */
export const data = (id, root = document) => JSON.parse(root.querySelector(`script#${id}`)?.textContent ?? "null");

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * Replace what an element holds, but only if it differs: that spares screen readers.
 * @type {(target: Element, ...parts: (string | Node)[]) => void}
 */
export function fill(target, ...parts) {
  const fresh = element("p", "", ...parts);
  if (fresh.innerHTML !== target.innerHTML) target.replaceChildren(...fresh.childNodes);
}

/**
 * Draw one element for each item. Those that are there stay, so that no press in progress is lost,
 * and the first is copied for any more.
 * @template {HTMLElement} E
 * @template T
 * @param {E[]} elements
 * @param {T[]} items
 * @param {(element: E, item: T) => void} draw
 */
export function repeat(elements, items, draw) {
  for (const spare of elements.splice(items.length)) spare.remove();
  items.forEach((item, i) => {
    if (!elements[i]) {
      elements[i] = /** @type {E} */ (elements[0].cloneNode(true));
      elements[i - 1].after(elements[i]);
    }
    draw(elements[i], item);
  });
}
