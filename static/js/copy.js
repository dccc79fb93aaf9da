// The buttons that copy a link.

for (const button of document.querySelectorAll("[data-copy]")) {
  const field = button.previousElementSibling;
  const label = button.textContent;
  button.addEventListener("click", async () => {
    field.select();
    // Plain HTTP has no clipboard object. If both ways fail, the link stays selected.
    const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    if (!copied && !document.execCommand("copy")) return;
    button.textContent = button.dataset.done;
    setTimeout(() => (button.textContent = label), 2000);
  });
}
