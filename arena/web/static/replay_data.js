// A recorded game, shown at any turn. It needs no rules: replay_data.py lists what changed.
"use strict";

class ReplayData {
  constructor(data) {
    Object.assign(this, data);
    this.turns = data.changes.length;
    this.turn = 0;
    this.cells = Int32Array.from(data.start);
    this.legend = data.legend.map(([seat, cursor, text]) => ({ seat, cursor, text }));
    this.scores = data.gains.map((gains) => {
      let score = 0;
      return gains.map((gain) => (score += gain));
    });
    // One pass through the game finds how to take each turn back, and where the cursors went.
    this.walks = data.players.map(() => []);
    const size = this.cells.length;
    this.cells.forEach((symbol, cell) => this.#track(0, cell, symbol));
    this.undo = data.changes.map((changes, index) => {
      const undo = changes.map((change) => this.cells[change % size] * size + (change % size));
      this.#apply(changes);
      for (const change of changes) this.#track(index + 1, change % size, this.cells[change % size]);
      return undo;
    });
    this.cells.set(data.start);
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

  /** The kind of fault that has put a seat out by the current turn, if any. */
  fault(seat) {
    const by = ([turn]) => turn <= this.turn && this.seats[turn - 1] === seat;
    return Object.entries(this.faults).find(by)?.[1];
  }

  /** Whether a seat that began with a cursor has lost it and moves no more, as when boxed in. */
  isOut(seat) {
    if (this.walks[seat][0]?.turn !== 0 || this.seats.lastIndexOf(seat) >= this.turn) return false;
    return !this.cells.some((symbol) => this.legend[symbol].cursor && this.legend[symbol].seat === seat);
  }

  /** What the mover wrote to its log in a turn. */
  note(turn = this.turn) {
    const [text, marks, plots] = this.notes[turn] ?? ["", [], []];
    return { text, marks, plots };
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
