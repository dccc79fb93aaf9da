// The buttons that copy a link.
import { copy } from "./clipboard.js";
import { all, input } from "./dom.js";

const DONE_MS = 2000;

for (const button of all("[data-copy]")) {
  const field = input("input", button.parentElement ?? document);
  const label = button.textContent;
  button.addEventListener("click", async () => {
    if (!(await copy(field))) return;
    button.textContent = button.dataset.done ?? "";
    setTimeout(() => button.replaceChildren(label), DONE_MS);
  });
}
