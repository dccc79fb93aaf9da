// Says that a file is too large before it is sent, and tells the server the time zone.

const form = document.getElementById("upload");
const { file, time_zone: zone } = form.elements;

zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";

form.addEventListener("submit", (event) => {
  const tooLarge = file.files[0]?.size > Number(form.dataset.maxBytes);
  file.setCustomValidity(tooLarge ? form.dataset.tooLarge : "");
  if (!file.reportValidity()) event.preventDefault();
});
