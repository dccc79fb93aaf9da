/**
 * Copy a field's text, and say whether that worked. If not, the text stays selected.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain HTTP has no clipboard object.
    return document.execCommand("copy");
  }
}
