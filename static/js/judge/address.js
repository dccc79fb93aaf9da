/**
 * Keep a judge's form in the page's address, so that a reload or Back finds the cards.
 * @param {HTMLFormElement} form
 * @param {(query: URLSearchParams) => void} [adjust]
 */
export function keepInAddress(form, adjust) {
  const query = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  adjust?.(query);
  try {
    history.replaceState(null, "", `?${query}`);
  } catch {
    // Safari limits how often; the next tap tries again.
  }
}
