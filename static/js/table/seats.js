// Filling and reordering the seats, for a new game and for a running one.

const form = document.querySelector(".seats")?.closest("form");
const tools = document.querySelectorAll(".seat-tools");
const seats = [...document.querySelectorAll(".seat")].map((row, i) => ({
  row,
  tools: tools[i],
  field: row.querySelector("input[type=text], select"),
  /** What moves with the name: the dealer's mark, or a past game's total. */
  extras: [...tools[i].querySelectorAll("input")],
  deals: tools[i].querySelector("input[type=radio]"),
}));
const chips = [...document.querySelectorAll("[data-player]")];

const simple = (name) => name.trim().normalize().toLowerCase();
const seatOf = (chip) => seats.find(({ field }) => simple(field.value) === simple(chip.dataset.player));
const shownSeats = () => seats.filter(({ row }) => !row.hidden);

function swap(a, b) {
  [a.field.value, b.field.value] = [b.field.value, a.field.value];
  a.extras.forEach((mine, i) => {
    const theirs = b.extras[i];
    const state = mine.type === "text" ? "value" : "checked";
    [mine[state], theirs[state]] = [theirs[state], mine[state]];
  });
}

function toggle(chip) {
  const seat = seatOf(chip);
  if (!seat) {
    const free = shownSeats().find(({ field }) => !field.value.trim());
    if (free) free.field.value = chip.dataset.player;
    return;
  }
  seat.field.value = "";
  for (const extra of seat.extras) extra[extra.type === "text" ? "value" : "checked"] = "";
  // Close the gap, so that the next player tapped sits last.
  for (let i = seats.indexOf(seat); i + 1 < seats.length; i++) swap(seats[i], seats[i + 1]);
}

function render() {
  for (const part of form.querySelectorAll("[data-kinds]")) {
    // A seat with a name in it stays in view, or its error would have nowhere to show.
    const seat = seats.find(({ row }) => row === part);
    const filled = seat && [seat.field, ...seat.extras].some(({ type, value }) => type === "text" && value);
    part.hidden = !filled && !part.dataset.kinds.split(" ").includes(form.elements.kind.value);
  }
  for (const chip of chips) chip.setAttribute("aria-pressed", Boolean(seatOf(chip)));
  const picked = seats.some(({ deals }) => deals?.checked);
  const last = seats.findLast(({ field }) => field.value.trim());
  for (const seat of seats) {
    seat.tools.hidden = seat.row.hidden;
    seat.tools.classList.toggle("deals-unless-picked", !picked && seat === last);
  }
}

seats.forEach((seat, i) => {
  seat.tools.querySelector("[data-move-up]")?.addEventListener("click", () => swap(seat, seats[i - 1]));
  seat.field.addEventListener("keydown", (event) => {
    // Enter after a name goes to the next seat, and in an empty seat starts the game.
    const next = shownSeats()[i + 1];
    if (event.key !== "Enter" || event.isComposing || !seat.deals || !seat.field.value || !next) return;
    event.preventDefault();
    next.field.focus();
  });
});
for (const chip of chips) chip.addEventListener("click", () => toggle(chip));

if (form) {
  const zone = form.elements.time_zone;
  if (zone) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
  // With no time zone yet, the server may be a day off. Swedish writes dates as the field wants them.
  if ("dateIsAGuess" in form.dataset) form.elements.date.value = new Date().toLocaleDateString("sv");
  form.addEventListener("input", render);
  form.addEventListener("click", render);
  render();
}
