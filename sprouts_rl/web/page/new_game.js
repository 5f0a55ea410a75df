// The dialog that sets up a match.

import { opponentName } from "./match.js";
import { byId } from "./panel.js";

export function offerNewGames(play, about) {
  const dialog = byId("new-dialog");
  const form = dialog.querySelector("form");
  const fields = form.elements;

  // A checkpoint plays only the rules that it was trained for.
  function listOpponents(chosen) {
    const agents = Object.keys(about.agents).filter((agent) =>
      about.agents[agent].includes(fields.rules.value),
    );
    const bots = [
      ...about.levels.map((level) => ({ agent: "default", level })),
      ...agents.map((agent) => ({ agent })),
    ];
    fields.opponent.replaceChildren(
      ...bots.map((bot) => new Option(opponentName(bot), JSON.stringify(bot))),
      new Option("A person, on this screen", "null"),
    );
    fields.opponent.value = chosen;
    if (!fields.opponent.value) fields.opponent.value = JSON.stringify({ agent: "default" });
  }

  fields.rules.onchange = () => listOpponents(fields.opponent.value);

  byId("new").onclick = () => {
    const { settings } = play.match;
    for (const name of ["spots", "rules", "starter"]) fields[name].value = settings[name];
    for (const name of ["byHand", "scored"]) fields[name].checked = settings[name];
    listOpponents(JSON.stringify(settings.opponent));
    dialog.showModal();
  };

  form.onsubmit = ({ submitter }) => {
    if (submitter.value !== "start") return;
    play.match.settings = {
      spots: Number(fields.spots.value),
      rules: fields.rules.value,
      opponent: JSON.parse(fields.opponent.value),
      starter: Number(fields.starter.value),
      byHand: fields.byHand.checked,
      scored: fields.scored.checked,
    };
    play.start();
  };
}
