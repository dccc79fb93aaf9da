// The buttons that copy a link.
import { all, input } from "./dom.js";

const DONE_MS = 2000;

for (const button of all("[data-copy]")) {
  const field = input("input", button.parentElement ?? document);
  const label = button.textContent;
  button.addEventListener("click", async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
    } catch {
      // Plain HTTP has no clipboard object. If this fails too, the link stays selected.
      if (!document.execCommand("copy")) return;
    }
    button.textContent = button.dataset.done ?? "";
    setTimeout(() => button.replaceChildren(label), DONE_MS);
  });
}
