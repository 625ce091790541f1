// The SVG board. It draws a scene and reports taps, drags and keys; it knows no rules.

import { svg } from "../../js/elements.js";
import { Clashes } from "./clashes.js";
import { art } from "./draw.js";
import { TOKENS } from "./scene.js";

const FILES = "abcdefgh";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], Home: [-7, 0], End: [7, 0] };
const TOKEN_SPOTS = [[1, 67], [67, 67], [1, 34], [67, 34]];
const DRAG_PIXELS = 8;
const EIGHT = [...Array(8).keys()];
const clamp = (n) => Math.max(0, Math.min(7, n));

export class Board {
  /** `player` has `pick(square)`, `lift(square)`, `drop(square)`, `canLift(square)` and `cancel()`. */
  constructor(root, player) {
    Object.assign(this, { root, player, figures: new Map() });
    this.grid = svg("g", { role: "grid", "aria-label": "The board", "aria-describedby": "ys-keys" });
    [this.ground, this.snowmen, this.pieces, this.marks] = EIGHT.slice(4).map(() => svg("g"));
    this.clashes = new Clashes((square) => this.corner(square));
    const overlay = svg("g", { class: "ys-overlay", "aria-hidden": "true" }, this.ground, this.snowmen, this.pieces, this.clashes.layer, this.marks);
    root.replaceChildren(this.grid, overlay);
    this.listen();
  }

  corner(square) {
    const [x, y] = [FILES.indexOf(square[0]), 8 - square[1]];
    return (this.bottom === "red" ? [x, y] : [7 - x, 7 - y]).map((n) => n * 100);
  }

  squareAt(x, y) {
    return this.bottom === "red" ? FILES[x] + (8 - y) : FILES[7 - x] + (y + 1);
  }

  on(square, classes, ...children) {
    return svg("g", { class: classes, transform: `translate(${this.corner(square)})` }, children);
  }

  /** `lit` maps a square to `{kinds, text, label, pelts}`; `aim` is the `[from, to]` of an action that is waiting. */
  draw(scene, { bottom, lit, selected, aim, busy, replaying }) {
    if (bottom !== this.bottom) this.layOut(bottom);
    this.lit = lit;
    for (const [square, cell] of this.cells) {
      cell.setAttribute("aria-label", [scene.describe(square), lit.get(square)?.label].filter(Boolean).join(". "));
      cell.setAttribute("aria-selected", square === selected);
      cell.dataset.zone = scene.zone(square);
      cell.dataset.lit = lit.get(square)?.kinds.join(" ") ?? "";
    }
    this.ground.replaceChildren(...this.drawGround(scene, selected), ...(aim ? [this.line(...aim, "ys-aim")] : []));
    this.drawFigures(scene);
    this.clashes.draw(scene.trail.clash, { busy, replaying });
    this.marks.replaceChildren(...[...lit].map((entry) => this.mark(...entry)));
  }

  layOut(bottom) {
    this.bottom = bottom;
    this.cells = new Map();
    const cell = (x, y) => {
      const square = this.squareAt(x, y);
      const box = { x: x * 100, y: y * 100, width: 100, height: 100, class: `ys-square ${(x + y) % 2 ? "ice" : "snow"}` };
      this.cells.set(square, svg("rect", { ...box, role: "gridcell", tabindex: x === 3 && y === 6 ? 0 : -1, "data-square": square }));
      return this.cells.get(square);
    };
    this.grid.replaceChildren(...EIGHT.map((y) => svg("g", { role: "row" }, EIGHT.map((x) => cell(x, y)))));
  }

  drawGround(scene, selected) {
    const { start, end, struck, pelted } = scene.trail;
    const tile = (square, classes) => square && this.on(square, classes, svg("rect", { width: 100, height: 100 }));
    const edge = (y, side) => svg("path", { d: `M0 ${y}H800`, class: `ys-garland ${side}` });
    const [near, far] = this.bottom === "red" ? ["red", "green"] : ["green", "red"];
    return [
      ...[...new Set([start, end])].map((square) => tile(square, "ys-last")),
      tile(selected, "ys-selected"),
      ...[...this.lit].map(([square, { kinds }]) => kinds.includes("ready") && square !== selected &&
        this.on(square, "ys-ready", svg("ellipse", { cx: 50, cy: 86, rx: 43, ry: 12 }))),
      ...(scene.zone_ranks ? [edge(scene.zone_ranks * 100, far), edge(800 - scene.zone_ranks * 100, near)] : []),
      ...EIGHT.map((n) => svg("text", { x: 4, y: n * 100 + 19, class: "ys-name" }, this.squareAt(0, n)[1])),
      ...EIGHT.map((n) => svg("text", { x: n * 100 + 4, y: 795, class: "ys-name" }, this.squareAt(n, 7)[0])),
      start && end && start !== end && this.line(start, end, "ys-tracks"),
      end && pelted && this.line(end, pelted, "ys-flight"),
      ...[...this.lit].map(([square, { pelts }]) => pelts && this.line(square, pelts, "ys-throw")),
      ...[struck, pelted].map((square) => square && this.on(square, "ys-splat", art("splat", 108, -4, -4))),
    ].filter(Boolean);
  }

  line(from, to, classes) {
    const centre = (square) => this.corner(square).map((n) => n + 50);
    return svg("path", { d: `M${centre(from)}L${centre(to)}`, class: classes });
  }

  mark(square, { kinds, text }) {
    const ring = kinds.find((kind) => kind === "attack" || kind === "pick");
    const y = this.corner(square)[1] ? -12 : 0; // clear of the face, where the board has room
    return this.on(square, `ys-mark ${ring ?? ""}`,
      ring && svg("rect", { x: 4, y: 4, width: 92, height: 92, rx: 16, class: "ring" }),
      kinds.includes("move") && svg("circle", { cx: 50, cy: 50, r: 14, class: "dot" }),
      text && [svg("rect", { x: 12, y, width: 76, height: 30, rx: 15, class: "tag" }), svg("text", { x: 50, y: y + 24 }, text)]);
  }

  /** Figures are kept from one drawing to the next, so that they slide, pop up and topple. */
  drawFigures(scene) {
    const gone = new Map(this.figures);
    const place = (key, layer, square, classes, children) => {
      const node = this.figures.get(key) ?? layer.appendChild(svg("g", {}, svg("g", { class: "body" })));
      this.figures.set(key, node);
      gone.delete(key);
      node.firstChild.replaceChildren(...children.flat().filter(Boolean));
      if (node === this.drag?.node) return;
      node.setAttribute("class", `ys-figure ${classes}`);
      node.style.transform = `translate(${this.corner(square).join("px,")}px)`;
    };
    for (const square of scene.bonhommes) {
      const aside = scene.at(square) ? [76, 32, -2] : [];
      place(square, this.snowmen, square, `scarf-${square.charCodeAt(0) % 3}`, [art("bonhomme", ...aside)]);
    }
    scene.pieces.forEach((piece, index) => {
      if (!piece.square) return;
      const asleep = piece.activated && piece.id !== scene.active;
      const classes = `${piece.side} skin-${index % 3} ${asleep ? "asleep" : ""}`;
      place(`piece ${piece.id}`, this.pieces, piece.square, classes, figure(piece, asleep, scene.snowy(piece.square)));
    });
    for (const [key, node] of gone) {
      this.figures.delete(key);
      node.classList.add("gone");
      setTimeout(() => node.remove(), 600);
    }
    this.scene = scene;
  }

  focus(square) {
    for (const [name, cell] of this.cells) cell.setAttribute("tabindex", name === square ? 0 : -1);
    this.cells.get(square).focus({ preventScroll: true });
  }

  refocus() {
    this.grid.querySelector('[tabindex="0"]').focus({ preventScroll: true });
  }

  listen() {
    const { root } = this;
    root.addEventListener("click", ({ target }) => {
      if (!target.dataset.square || this.dropped) return;
      this.focus(target.dataset.square);
      this.player.pick(target.dataset.square);
    });
    root.addEventListener("keydown", (event) => this.press(event));
    root.addEventListener("pointerdown", ({ target, clientX, clientY, button }) => {
      const { square } = target.dataset;
      this.dropped = false;
      this.drag = square && !button && this.player.canLift(square) ? { square, clientX, clientY } : null;
    });
    root.addEventListener("pointermove", (event) => this.drag && this.carry(event));
    root.addEventListener("pointerup", (event) => this.release(event));
    root.addEventListener("pointercancel", () => this.release());
    // A finger that starts on a piece drags it; anywhere else it scrolls the page.
    root.addEventListener("touchmove", (event) => this.drag && event.preventDefault(), { passive: false });
  }

  press(event) {
    const { square } = event.target.dataset;
    if (!square || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      const [x, y] = this.corner(square).map((n, axis) => clamp(n / 100 + ARROWS[event.key][axis]));
      this.focus(this.squareAt(x, y));
    } else if (event.key.toLowerCase() === "n") {
      const all = [...this.lit.keys()];
      const targets = all.filter((name) => !this.lit.get(name).kinds.includes("ready"));
      const stops = targets.length ? targets : all;
      this.focus(stops[(stops.indexOf(square) + 1) % stops.length] ?? square);
    } else if (event.key === "Enter" || event.key === " ") this.player.pick(square);
    else if (event.key === "Escape") this.player.cancel();
    else return;
    event.preventDefault();
  }

  point({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.root.getScreenCTM().inverse());
  }

  carry(event) {
    const { drag } = this;
    if (!event.buttons) return this.release();
    if (!drag.node) {
      const piece = this.scene.at(drag.square);
      if (!piece || Math.hypot(event.clientX - drag.clientX, event.clientY - drag.clientY) < DRAG_PIXELS) return;
      this.player.lift(drag.square);
      drag.node = this.pieces.appendChild(this.figures.get(`piece ${piece.id}`));
      drag.node.classList.add("carried");
      this.root.setPointerCapture(event.pointerId);
    }
    const { x, y } = this.point(event);
    drag.node.style.transform = `translate(${x - 50}px,${y - 60}px)`;
  }

  release(event) {
    const { drag } = this;
    this.drag = null;
    if (!drag?.node) return;
    // The click that ends a drag is not a tap.
    this.dropped = true;
    setTimeout(() => (this.dropped = false));
    this.drawFigures(this.scene);
    if (!event) return;
    const { x, y } = this.point(event);
    const square = Math.min(x, y) >= 0 && Math.max(x, y) < 800 && this.squareAt(Math.floor(x / 100), Math.floor(y / 100));
    if (square && square !== drag.square) this.player.drop(square);
  }
}

const initials = (name) => name.split(/\s+/).slice(0, 2).map(([letter]) => letter).join("");

function figure(piece, asleep, sharing) {
  const tokens = TOKENS.filter((token) => piece.tokens[token]).map((token, index) => {
    const [x, y] = TOKEN_SPOTS[index];
    const count = piece.tokens[token] > 1 && svg("text", { x: x + (x < 50 ? 34 : -2), y: y + 31, class: "count" }, `${piece.tokens[token]}`);
    return [art(token, 32, x, y), count];
  });
  return [
    art(piece.type, ...(sharing ? [84, -6, 14] : [100, 0, 0]), { class: "doll" }),
    asleep && svg("text", { x: 70, y: 26, class: "snore" }, "zZ"),
    piece.masked && art("mask", 44, 0, -4),
    piece.borrowed_text && art("card-up", 30, 70, 30),
    tokens.flat(),
    piece.custom && svg("text", { x: 50, y: 96, class: "initials" }, initials(piece.name)),
  ];
}
