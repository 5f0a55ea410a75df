// The dialog that saves and loads games.

import { call, sentence } from "./api.js";
import { byId } from "./panel.js";

const MOST_FILE_BYTES = 1 << 20;

export function offerRecords(play) {
  const dialog = byId("records-dialog");
  let saved = null;

  const reporting = (action) => async () => {
    byId("records-error").textContent = "";
    try {
      await action();
    } catch (error) {
      byId("records-error").textContent = sentence(error.message);
    }
  };

  function show(answer) {
    saved = answer;
    const lacking = "Tournament notation cannot hold this game. The record can.";
    byId("notation").value = saved ? (saved.notation ?? lacking) : "";
    byId("save-record").disabled = byId("save-picture").disabled = !saved;
  }

  byId("records").onclick = reporting(async () => {
    const { match } = play;
    show(null);
    dialog.showModal();
    const players = [0, 1].map((seat) => match.nameAt(seat));
    if (match.drawing) show(await call("drawing/save", { drawing: match.drawing, players }));
  });
  byId("save-record").onclick = () => download("sprouts.json", `${saved.record}\n`);
  byId("save-picture").onclick = () => download("sprouts.svg", saved.svg);

  byId("file").onchange = reporting(async () => {
    const [file] = byId("file").files;
    if (file?.size > MOST_FILE_BYTES) throw new Error("the file is over the limit of 1 MB");
    if (file) byId("pasted").value = decoded(new Uint8Array(await file.arrayBuffer()));
  });
  byId("load").onclick = reporting(async () => {
    const request = { text: byId("pasted").value, game: Number(byId("which").value) || 1 };
    Object.assign(byId("load"), { disabled: true, textContent: "Drawing…" });
    try {
      const loaded = await call("drawing/load", request);
      dialog.close();
      play.review(loaded);
    } finally {
      Object.assign(byId("load"), { disabled: false, textContent: "Load" });
    }
  });
}

function decoded(bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2)];
  try {
    return new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
