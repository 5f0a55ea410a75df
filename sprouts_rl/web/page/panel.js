// The words and buttons beside the sheet.

import { POINTS } from "./match.js";

export const byId = (id) => document.getElementById(id);

const RULES = { misere: "misère", brussels: "Brussels", "dead-loop": "dead loops" };

export class Panel {
  update(play) {
    const { phase, sheet, match, remark } = play;
    document.body.dataset.phase = phase;
    byId("remark").textContent = remark.text || (phase === "over" ? survivors(sheet) : "");
    byId("remark").classList.toggle("problem", Boolean(remark.isProblem));
    const [label, action] = nextAction(play) ?? [];
    Object.assign(byId("proceed"), { textContent: label ?? "", onclick: action });
    if (phase !== "waiting") byId("status").textContent = status(play);
    if (!sheet) return;

    byId("players").replaceChildren(...players(play));
    const [shown, all] = [sheet.moves.length, match.drawing?.curves.length ?? 0];
    byId("count").textContent = `move ${shown} of ${all}`;
    const mayAsk = ["drawing", "stepping"].includes(phase) && sheet.winner === null;
    const enabled = { undo: play.canUndo, hint: mayAsk, verdict: mayAsk };
    Object.assign(enabled, { first: shown, back: shown, forward: shown < all, last: shown < all });
    for (const [id, isEnabled] of Object.entries(enabled)) byId(id).disabled = !isEnabled;
  }
}

function players({ match, sheet }) {
  const score = match.score(sheet.winner);
  const [first, second] = [0, 1].map((seat) => {
    const points = match.settings.scored ? ` (${score[match.personAt(seat)]})` : "";
    const textContent = match.nameAt(seat) + points;
    return Object.assign(document.createElement("span"), { className: `seat-${seat}`, textContent });
  });
  const rules = RULES[sheet.drawing.rules];
  return [first, " v. ", second, rules ? ` · ${rules}` : ""];
}

function status(play) {
  const { phase, sheet, match } = play;
  if (phase === "stuck") return "The game cannot go on.";
  if (phase === "placing") return `Tap to place spot ${sheet.spots.length + 1} of ${match.settings.spots}.`;
  if (phase === "spotting") return "Tap your curve to place its spot.";
  if (sheet.winner !== null) {
    const name = match.nameAt(sheet.winner);
    return `${name} ${name === "You" ? "win" : "wins"}${endsMatch(play) ? " the match" : ""}.`;
  }
  const name = match.nameAt(play.seat);
  if (phase === "thinking") return `${name} is thinking…`;
  if (name !== "You") return `${name} to move.`;
  return sheet.moves.length > 1 || phase === "stepping" ? "Your move." : "Your move: draw a curve.";
}

function endsMatch({ match, sheet }) {
  return match.settings.scored && Math.max(...match.score(sheet.winner)) >= POINTS;
}

function survivors({ spots, moves }) {
  const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
  const left = spots.filter(({ lives }) => lives).length;
  return `${counted(moves.length, "move")}, and ${counted(left, "survivor")}, ringed in green.`;
}

function nextAction(play) {
  const { phase, match, sheet } = play;
  if (phase === "stuck") return ["Try again", () => play.resume()];
  if (phase === "spotting") return ["Leave the spot there", () => play.placeLooseSpot()];
  if (phase === "stepping" && sheet.winner === null) return ["Play on from here", () => play.playOn()];
  if (phase !== "over") return null;
  if (match.settings.scored && !endsMatch(play)) return ["Next game", () => play.nextGame()];
  return ["Play again", () => play.start()];
}
