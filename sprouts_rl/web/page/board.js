// Shows a sheet, and what lies over it: a stroke, a hint, a fault.

import { blend, pathThrough } from "./geometry.js";

// In the sheet's gaps.
const PEN = 0.065;
const SPOT = 0.23;
const SMALL_SPOT = 0.1;
const ROUNDING = 0.2;

const DRAWING_MS = 750;
const MOVING_MS = 450;

function element(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

export class Board {
  #numbers = false;
  #ink = element("g", {});
  #overlay = element("g", {});
  #spots = element("g", {});
  #sheet;
  #shown = 0; // Counts sheets, so that an animation knows when it is overtaken.

  constructor(svg) {
    svg.append(this.#ink, this.#overlay, this.#spots);
  }

  showNumbers(numbers) {
    this.#numbers = numbers;
    if (this.#sheet) this.#render(this.#sheet);
  }

  show(sheet) {
    this.#shown++;
    this.#render(sheet);
    this.clear();
  }

  // The sheet's last curve appears as a pen would draw it.
  async draw(sheet) {
    this.clear();
    const line = this.#curveOf(sheet, sheet.moves.length - 1);
    const seat = `seat-${(sheet.moves.length - 1) % 2}`;
    const path = this.#line(line, seat, { pathLength: 1, "stroke-dasharray": "0 2" });
    this.#overlay.append(path);
    const frame = (share) => path.setAttribute("stroke-dasharray", `${share} 2`);
    if (await this.#animate(DRAWING_MS, frame)) this.show(sheet);
  }

  // The same game, with the ink somewhere else.
  async moveTo(sheet) {
    const at = blend(this.#sheet, sheet);
    if (await this.#animate(MOVING_MS, (share) => this.#render(at(share)))) this.show(sheet);
  }

  clear() {
    this.#overlay.replaceChildren();
  }

  showStroke(points, seat) {
    this.#overlay.replaceChildren(this.#line(points, `seat-${seat}`));
  }

  showLooseSpot(points, seat, at) {
    this.showStroke(points, seat);
    this.#overlay.append(this.#circle(at, SPOT, "loose"));
  }

  showHint(sheet) {
    const dashes = { "stroke-dasharray": `${this.#gap * 0.02} ${this.#gap * 0.15}` };
    const line = this.#curveOf(sheet, sheet.moves.length - 1);
    this.#overlay.replaceChildren(this.#line(line, "hint", dashes, 1.4));
  }

  showRefusal(points, at) {
    this.#overlay.replaceChildren(this.#line(points, "refused"));
    if (at) this.#overlay.append(this.#circle(at, 1.6 * SPOT, "fault"));
  }

  get #gap() {
    return this.#sheet.gap;
  }

  #render(sheet) {
    this.#sheet = sheet;
    const curves = sheet.moves.map((_, i) => this.#curveOf(sheet, i));
    this.#ink.replaceChildren(
      ...curves.slice(-1).map((points) => this.#line(points, "latest", {}, 3.5)),
      ...curves.map((points, i) => this.#line(points, `curve seat-${i % 2}`)),
    );
    this.#spots.replaceChildren(...sheet.spots.map((spot, i) => this.#spot(spot, i + 1, sheet)));
  }

  // From centre to centre, which in Brussels is more than the curve itself.
  #curveOf(sheet, index) {
    const { points } = sheet.drawing.curves[index];
    if (sheet.drawing.rules !== "brussels") return points;
    const { start, end } = sheet.moves[index];
    return [sheet.spots[start[0] - 1].at, ...points, sheet.spots[end[0] - 1].at];
  }

  #spot({ at, lives, arms }, number, sheet) {
    const radius = lives && !arms.length ? SPOT : SMALL_SPOT;
    const group = element("g", { class: lives ? "spot" : "spot dead" });
    for (const tip of arms) group.append(this.#line([at, tip], "arm"), this.#circle(tip, PEN, "tip"));
    group.append(this.#circle(at, radius, "disc"));
    if (radius === SPOT) group.append(this.#text(at, lives, "lives", 0));
    if (lives && sheet.winner !== null) group.append(this.#circle(at, radius + 0.1, "survivor"));
    if (this.#numbers) group.append(this.#text(at, number, "number", radius + 0.04));
    return group;
  }

  #line(points, kind, attributes = {}, weight = 1) {
    const d = pathThrough(points, ROUNDING * this.#gap);
    const width = weight * PEN * this.#gap;
    return element("path", { d, class: kind, "stroke-width": width, ...attributes });
  }

  #circle([cx, cy], radius, kind) {
    const sizes = { r: radius * this.#gap, "stroke-width": PEN * this.#gap };
    return element("circle", { cx, cy, class: kind, ...sizes });
  }

  #text([x, y], text, kind, offset) {
    const [size, shift] = [1.4 * SPOT * this.#gap, offset * this.#gap];
    const place = { x: x + shift, y: y - shift + 0.36 * size };
    const sizes = { "font-size": size, "stroke-width": size / 5 };
    return element("text", { ...place, ...sizes, class: kind }, text);
  }

  // Resolves to whether it ran to its end.
  async #animate(milliseconds, frame) {
    const [mine, began] = [++this.#shown, performance.now()];
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return true;
    for (let time = 0; time < 1 && mine === this.#shown; ) {
      frame(time * time * (3 - 2 * time));
      await new Promise(requestAnimationFrame);
      time = (performance.now() - began) / milliseconds;
    }
    return mine === this.#shown;
  }
}
