// The ways in which a request by htmx can get no usable answer.

/**
 * @param {EventTarget} target
 * @param {(event: Event) => void} listener
 */
export function onFailure(target, listener) {
  for (const failure of ["sendError", "timeout", "responseError"]) target.addEventListener(`htmx:${failure}`, listener);
}
