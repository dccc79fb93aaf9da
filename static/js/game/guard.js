// For a moment after another phone has changed the round, a thumb may still be aiming at what was
// on screen before. The guard remembers what that was.

const GUARD_MS = 1200;

export class Guard {
  /** While it is up: the `cell` that the keys were for, and the value `seen` in it. */
  before = null;

  raise(before) {
    this.before ??= before;
    document.getElementById("page").classList.add("moved");
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.lower(), GUARD_MS);
  }

  lower() {
    this.before = null;
    document.getElementById("page").classList.remove("moved");
  }
}
