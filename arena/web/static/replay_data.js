// A recorded game, shown at any turn. It needs no rules: replay_data.py lists what changed.
"use strict";

class ReplayData {
  constructor(data) {
    Object.assign(this, data);
    this.turns = data.changes.length;
    this.turn = 0;
    this.spectators = { start: data.start, changes: data.changes };
    this.midRound = new Set(data.midRound);
    this.legend = data.legend.map(([seat, cursor, text]) => ({ seat, cursor, text }));
    this.scores = data.gains.map((gains) => {
      let score = 0;
      // Rounded, since adding fractions leaves noise in the last digits.
      return gains.map((gain) => Number((score += gain).toFixed(9)));
    });
    this.lookAs(null);
  }

  /** Show the game as a seat sees it, or as a spectator does for null. */
  lookAs(seat) {
    const [turn, data] = [this.turn, this.views[seat] ?? this.spectators];
    Object.assign(this, { viewer: seat, turn: 0, changes: data.changes, cells: Int32Array.from(data.start) });
    // One pass through the game finds how to take each turn back, and where the cursors went.
    this.walks = this.players.map(() => []);
    const size = this.cells.length;
    this.cells.forEach((symbol, cell) => this.#track(0, cell, symbol));
    this.undo = data.changes.map((changes, index) => {
      const undo = changes.map((change) => this.cells[change % size] * size + (change % size));
      this.#apply(changes);
      for (const change of changes) this.#track(index + 1, change % size, this.cells[change % size]);
      return undo;
    });
    this.cells.set(data.start);
    this.seek(turn);
  }

  /** Whether a seat's moves and logs might show the viewer what the game hides. */
  hides(seat) {
    return this.viewer !== null && this.viewer !== seat;
  }

  /** The turns that answer the same state as this one. In most games it stands alone. */
  round(turn = this.turn) {
    let [first, last] = [turn, turn];
    while (first > 1 && this.midRound.has(first - 1)) first--;
    while (last > 0 && last < this.turns && this.midRound.has(last)) last++;
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  }

  seek(turn) {
    turn = Math.max(0, Math.min(this.turns, turn));
    while (this.turn < turn) this.#apply(this.changes[this.turn++]);
    while (this.turn > turn) this.#apply(this.undo[--this.turn]);
  }

  /** The cells that got a new owner in the current turn. */
  taken() {
    const size = this.cells.length;
    return (this.undo[this.turn - 1] ?? []).flatMap((change) => {
      const { seat } = this.legend[this.cells[change % size]];
      const before = this.legend[Math.floor(change / size)].seat;
      return seat === null || seat === before ? [] : [change % size];
    });
  }

  /** The last cells that a seat's cursor stood on, oldest first. */
  trail(seat, length) {
    const walk = this.walks[seat];
    const end = walk.findLastIndex((step) => step.turn <= this.turn) + 1;
    return walk.slice(Math.max(0, end - length), end).map((step) => step.cell);
  }

  /** What the mover wrote to its log in a turn. */
  note(turn) {
    const [text, marks, plots] = (!this.hides(this.seats[turn - 1]) && this.notes[turn]) || ["", [], []];
    return { text, marks, plots };
  }

  /** The logs of the current round. Where there are several movers, each is under its name. */
  roundNote() {
    const notes = this.round().map((turn) => ({ ...this.note(turn), mover: this.players[this.seats[turn - 1]] }));
    const titled = ({ text, mover }) => (text && notes.length > 1 ? `${mover.name}:\n${text.trimEnd()}\n` : text);
    return { text: notes.map(titled).join(""), marks: notes.flatMap((note) => note.marks) };
  }

  /** For each plot's name, a list of [turn, value] for each seat. */
  plots() {
    const plots = new Map();
    for (const turn of Object.keys(this.notes).map(Number)) {
      for (const [name, value] of this.note(turn).plots) {
        if (!plots.has(name)) plots.set(name, this.players.map(() => []));
        plots.get(name)[this.seats[turn - 1]].push([turn, value]);
      }
    }
    return plots;
  }

  /** Whether a turn's move was drawn at random, and not asked of the bot. */
  inOpening(turn) {
    const seat = this.seats[turn - 1];
    return this.seats.slice(0, turn).filter((mover) => mover === seat).length <= this.opening;
  }

  #apply(changes) {
    const size = this.cells.length;
    for (const change of changes) this.cells[change % size] = Math.floor(change / size);
  }

  #track(turn, cell, symbol) {
    const { seat, cursor } = this.legend[symbol];
    if (cursor) this.walks[seat]?.push({ turn, cell });
  }
}
