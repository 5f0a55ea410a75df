// Who plays whom, the score and the drawing: all that a reload keeps.
//
// Person 0 is the one at the screen, and person 1 their opponent. Seat 0 moves first.

const KEY = "sprouts-rl match";
const VERSION = 1;

export const POINTS = 5;

export class Match {
  // An opponent is {agent, level}, or null for a second person.
  settings = {
    spots: 4,
    rules: "normal",
    opponent: { agent: "default", level: "intermediate" },
    starter: 0,
    byHand: false,
    scored: false,
  };
  preferences = { autoSpot: false, numbers: false };
  starter = 0;
  points = [0, 0]; // From earlier games.
  drawing = null;
  step = null; // How many moves are shown, while stepping through the game.
  recordedNames = [];

  static restored() {
    const match = new Match();
    try {
      const { version, ...fields } = JSON.parse(localStorage.getItem(KEY));
      if (version === VERSION) Object.assign(match, fields);
    } catch {
      // Nothing is stored, or storage is turned off.
    }
    return match;
  }

  store() {
    try {
      localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...this }));
    } catch {
      // The game goes on without it.
    }
  }

  personAt(seat) {
    return (seat + this.starter) % 2;
  }

  isBot(seat) {
    return this.settings.opponent !== null && this.personAt(seat) === 1;
  }

  nameAt(seat) {
    const { opponent } = this.settings;
    if (this.recordedNames.length) return this.recordedNames[seat];
    if (!opponent) return `Player ${this.personAt(seat) + 1}`;
    return this.isBot(seat) ? opponentName(opponent) : "You";
  }

  // By person, with a point for the winner of the game on the sheet.
  score(winner) {
    return this.points.map((p, person) => p + (winner !== null && this.personAt(winner) === person));
  }

  // The drawing with only its first so many curves.
  upTo(moves) {
    return { ...this.drawing, curves: this.drawing.curves.slice(0, moves) };
  }
}

export function opponentName({ agent, level }) {
  if (agent !== "default") return agent;
  return level ? `The ${level} bot` : "The strongest bot";
}
