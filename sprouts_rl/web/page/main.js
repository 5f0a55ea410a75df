// Wires the page together.

import { call, sentence } from "./api.js";
import { Board } from "./board.js";
import { Match } from "./match.js";
import { offerNewGames } from "./new_game.js";
import { Panel, byId } from "./panel.js";
import { Pen } from "./pen.js";
import { Play } from "./play.js";
import { offerRecords } from "./records.js";
import { Viewport } from "./viewport.js";

const ZOOM_STEP = 1.5;

const match = Match.restored();
const board = new Board(byId("board"));
const viewport = new Viewport(byId("board"));
const play = new Play(match, board, viewport, new Panel());
new Pen(byId("board"), viewport, play);

const shownMoves = () => match.step ?? match.drawing?.curves.length;
const actions = {
  help: () => byId("help-dialog").showModal(),
  undo: () => play.undo(),
  hint: () => play.hint(),
  verdict: () => play.verdict(),
  first: () => play.stepTo(0),
  back: () => play.stepTo(shownMoves() - 1),
  forward: () => play.stepTo(shownMoves() + 1),
  last: () => play.stepTo(match.drawing.curves.length),
  "zoom-in": () => viewport.zoomBy(ZOOM_STEP),
  "zoom-out": () => viewport.zoomBy(1 / ZOOM_STEP),
  "zoom-fit": () => viewport.fit(),
};
for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;

addEventListener("keydown", (event) => {
  const id = { ArrowLeft: "back", ArrowRight: "forward" }[event.key];
  if (id && !event.altKey && !document.querySelector("dialog[open]")) byId(id).click();
});

for (const [id, name] of Object.entries({ "auto-spot": "autoSpot", numbers: "numbers" })) {
  byId(id).checked = match.preferences[name];
  byId(id).onchange = () => {
    match.preferences[name] = byId(id).checked;
    match.store();
    board.showNumbers(match.preferences.numbers);
  };
}
board.showNumbers(match.preferences.numbers);

offerRecords(play);
try {
  const about = await call("about");
  // The last game's checkpoint may not be on offer this time.
  const { opponent } = match.settings;
  if (opponent && !about.agents[opponent.agent]) match.settings.opponent = { agent: "default" };
  offerNewGames(play, about);
  play.resume();
} catch (error) {
  byId("status").textContent = sentence(error.message);
}
