// The course of a game: whose turn it is, and what each action does.

import { Refusal, call, sentence } from "./api.js";
import { distance, evenlySpaced, nearest } from "./geometry.js";

const LEAST_ROOM = 0.05; // Between spots placed by hand, as a share of the sheet.

class Overtaken extends Error {}

// `phase` is one of waiting, thinking, placing (the starting spots), drawing, spotting (the new
// spot), stepping, over and stuck. A view is told of every change.
export class Play {
  phase = "waiting";
  sheet = null;
  remark = { text: "" };
  #view;
  #task = null;
  #loose = null; // A stroke that waits for its new spot.

  constructor(match, board, viewport, view) {
    Object.assign(this, { match, board, viewport });
    this.#view = view;
  }

  get seat() {
    return this.sheet.moves.length % 2;
  }

  resume() {
    if (!this.match.drawing) return this.start();
    return this.#run(async (task) => {
      const drawing = this.match.upTo(this.match.step ?? Infinity);
      this.viewport.fit(drawing.size);
      this.#show(await task.call("drawing/read", { drawing }));
      await this.#carryOn(task);
    });
  }

  // With no arguments, a new match.
  start(points = [0, 0], starter = this.match.settings.starter) {
    const { spots, rules, byHand } = this.match.settings;
    return this.#run(async (task) => {
      const sheet = await task.call("drawing/start", { spots, rules });
      Object.assign(this.match, { points, starter, drawing: null, step: null, recordedNames: [] });
      this.viewport.fit(sheet.drawing.size);
      if (!byHand) return this.#adopt(task, sheet);
      this.#show({ ...sheet, spots: [] });
      this.#enter("placing");
    });
  }

  nextGame() {
    return this.start(this.match.score(this.sheet.winner), 1 - this.match.starter);
  }

  review(loaded) {
    const { drawing, players, notes, games } = loaded;
    const recordedNames = players.length === 2 ? players : ["Blue", "Red"];
    return this.#run(async () => {
      Object.assign(this.match, { drawing, recordedNames, step: drawing.curves.length });
      Object.assign(this.match.settings, { rules: drawing.rules, scored: false });
      this.viewport.fit(drawing.size);
      this.#show(loaded);
      const winner = recordedNames[loaded.recorded_winner];
      const facts = [games > 1 && `one of ${games} games`, winner && `it was won by ${winner}`];
      this.#enter("stepping", [...facts, ...notes].filter(Boolean).map(sentence).join(" "));
    });
  }

  stepTo(moves) {
    const { match } = this;
    if (!match.drawing || moves < 0 || moves > match.drawing.curves.length) return;
    const isInPlay = moves === match.drawing.curves.length && !match.recordedNames.length;
    match.step = isInPlay ? null : moves;
    return this.#run(async (task) => {
      this.#show(await task.call("drawing/read", { drawing: match.upTo(moves) }));
      await this.#carryOn(task);
    });
  }

  // From a record, the person takes the seat that is to move.
  playOn() {
    if (this.match.recordedNames.length) this.match.starter = this.seat;
    Object.assign(this.match, { step: null, recordedNames: [] });
    return this.#run((task) => this.#adopt(task, this.sheet));
  }

  get canUndo() {
    return this.phase === "spotting" || this.#undoneLength() >= 0;
  }

  undo() {
    const length = this.#undoneLength();
    if (this.phase === "placing") return this.#placed(this.sheet.spots.slice(0, -1));
    if (this.phase !== "spotting" && length >= 0) this.match.drawing = this.match.upTo(length);
    return this.stepTo(this.match.drawing.curves.length);
  }

  hint() {
    return this.#consult(async (task) => {
      this.board.showHint(await task.think("drawing/reply", { drawing: this.sheet.drawing }));
      return "The dotted curve is what the strongest bot would draw.";
    });
  }

  verdict() {
    return this.#consult(async (task) => {
      const board = { position: this.sheet.position, rules: this.sheet.drawing.rules };
      const { win_chance: chance, proved } = await task.think("move", board);
      const leader = this.match.nameAt(chance >= 0.5 ? this.seat : 1 - this.seat);
      const percent = Math.min(99, Math.round(100 * Math.max(chance, 1 - chance)));
      if (proved) return `${leader} can force a win. That is proved.`;
      return `${leader} can probably force a win. That is an estimate, of ${percent}%.`;
    });
  }

  placeLooseSpot() {
    const { request, at } = this.#loose;
    return this.#run(async (task) => {
      await this.#adopt(task, await task.call("drawing/stroke", { ...request, spot: at }));
    });
  }

  // What the pen reports.

  wantsStroke(point, reach) {
    if (this.phase !== "drawing") return false;
    const ends = this.sheet.spots.flatMap(({ at, lives, arms }) => (lives ? [at, ...arms] : []));
    return this.viewport.zoom === 1 || distance(nearest(ends, point), point) < this.#reach(reach);
  }

  drawing(points) {
    this.board.showStroke(points, this.seat);
  }

  dropped() {
    this.board.clear();
  }

  drew(points, reach) {
    if (this.phase !== "drawing") return this.board.clear();
    const request = { drawing: this.sheet.drawing, points, reach: this.#reach(reach) };
    return this.#run(async (task) => {
      let sheet;
      try {
        sheet = await task.call("drawing/stroke", request);
      } catch (error) {
        if (error instanceof Overtaken) throw error;
        this.board.showRefusal(points, error.at);
        return this.#enter("drawing", sentence(error.message), true);
      }
      if (this.match.preferences.autoSpot) return this.#adopt(task, sheet);
      const curve = sheet.drawing.curves.at(-1);
      const places = evenlySpaced(curve.points, 200).slice(10, -10);
      this.#loose = { request, line: curve.points, places };
      this.#enter("spotting");
      this.hovered(curve.spot);
    });
  }

  hovered(point) {
    if (this.phase !== "spotting") return;
    this.#loose.at = nearest(this.#loose.places, point);
    this.board.showLooseSpot(this.#loose.line, this.seat, this.#loose.at);
  }

  tapped(point) {
    this.hovered(point);
    if (this.phase === "spotting") this.placeLooseSpot();
    if (this.phase !== "placing") return;
    const { spots, drawing } = this.sheet;
    const edges = point.flatMap((place, i) => [place, drawing.size[i] - place]);
    const room = Math.min(...edges, ...spots.map(({ at }) => distance(at, point)));
    if (room > LEAST_ROOM * drawing.size[0]) this.#placed([...spots, { at: point, lives: 3, arms: [] }]);
    else this.#enter("placing", "That is too near another spot, or the edge.", true);
  }

  #placed(spots) {
    const { rules, spots: wanted } = this.match.settings;
    this.#show({ ...this.sheet, spots });
    if (spots.length < wanted) return this.#enter("placing");
    const request = { spots: spots.map(({ at }) => at), rules };
    return this.#run(async (task) => this.#adopt(task, await task.call("drawing/start", request)));
  }

  #reach(ofThePointer) {
    return Math.max(ofThePointer, 0.35 * this.sheet.gap);
  }

  // Back to before a person's last move, or -1 if there is none.
  #undoneLength() {
    if (this.phase === "placing") return this.sheet.spots.length - 1;
    if (!this.match.drawing || this.match.step !== null) return -1;
    const length = this.match.drawing.curves.length - 1;
    return length >= 0 && this.match.isBot(length % 2) ? length - 1 : length;
  }

  async #adopt(task, sheet) {
    this.match.drawing = sheet.drawing;
    this.#show(sheet);
    await this.#carryOn(task);
  }

  async #carryOn(task) {
    if (this.match.step !== null) return this.#enter("stepping");
    this.#enter("waiting");
    const roomy = await task.call("drawing/relax", { drawing: this.sheet.drawing });
    if (JSON.stringify(roomy.drawing) !== JSON.stringify(this.sheet.drawing)) {
      this.match.drawing = roomy.drawing;
      this.sheet = roomy;
      await task.wait(this.board.moveTo(roomy));
    }
    if (roomy.winner !== null) return this.#enter("over");
    if (!this.match.isBot(this.seat)) return this.#enter("drawing");
    this.#enter("thinking");
    const request = { drawing: roomy.drawing, ...this.match.settings.opponent };
    const reply = await task.think("drawing/reply", request);
    await task.wait(this.board.draw(reply));
    await this.#adopt(task, reply);
  }

  #consult(answer) {
    const { phase } = this;
    return this.#run(async (task) => {
      this.#enter("waiting", "Thinking…");
      this.#enter(phase, await answer(task));
    });
  }

  #show(sheet) {
    this.sheet = sheet;
    this.board.show(sheet);
  }

  #enter(phase, text = "", isProblem = false) {
    this.phase = phase;
    this.remark = { text, isProblem };
    this.match.store();
    this.#view.update(this);
  }

  // Each action overtakes the one before it, wherever that has got to.
  async #run(action) {
    if (this.#task?.isThinking) call("cancel", { id: this.#task.id }).catch(() => {});
    const task = {
      id: Math.random().toString(36).slice(2),
      wait: (promise) =>
        promise.finally(() => {
          if (this.#task !== task) throw new Overtaken();
        }),
      call: (route, body) => task.wait(call(route, body)),
      think(route, body) {
        task.isThinking = true;
        return task.call(route, { ...body, id: task.id }).finally(() => (task.isThinking = false));
      },
    };
    this.#task = task;
    this.#enter("waiting");
    try {
      await action(task);
    } catch (error) {
      if (error instanceof Overtaken) return;
      const advice = error instanceof Refusal ? " You can start a new game." : "";
      this.#enter("stuck", sentence(error.message) + advice, true);
    }
  }
}
