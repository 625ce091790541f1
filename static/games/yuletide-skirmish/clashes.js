// The totals of the last roll, shown where it was aimed: on a phone the dice themselves are below the fold.

import { svg } from "../../js/elements.js";
import { other } from "./scene.js";

const LINGER_MS = 2500; // the practice opponent answers sooner than two numbers can be read
const HALF_WIDTH = 68;

export class Clashes {
  /** `corner(square)` gives a square's place on the board. */
  constructor(corner) {
    Object.assign(this, { corner, layer: svg("g", { class: "ys-clashes" }), key: "", node: null, shownAt: 0 });
  }

  /** A badge stays until the next move, or until the viewer is `busy` with the squares under it. */
  draw(clash, { busy, replaying }) {
    const key = JSON.stringify(clash ?? null);
    if (key !== this.key) {
      if (replaying) this.layer.replaceChildren();
      this.retire();
      Object.assign(this, { key, node: clash && this.layer.appendChild(this.badge(clash)), shownAt: performance.now() });
    }
    if (busy) this.retire();
  }

  retire() {
    const { node } = this;
    if (node) setTimeout(() => node.remove(), this.shownAt + LINGER_MS - performance.now());
    this.node = null;
  }

  badge({ square, side, attack, defence }) {
    const [x, y] = this.corner(square);
    // Over the piece's head, or under its feet on the far rank.
    const place = [Math.max(HALF_WIDTH, Math.min(800 - HALF_WIDTH, x + 50)), y ? y - 12 : 122];
    const total = (number, colour, cx, won) =>
      svg("g", { class: `${colour} ${won ? "won" : ""}` },
        svg("circle", { cx, r: won ? 30 : 23 }), svg("text", { x: cx, y: won ? 12 : 9 }, `${number}`));
    return svg("g", { transform: `translate(${place})` },
      svg("g", { class: "ys-clash" },
        svg("rect", { x: -40, y: -14, width: 80, height: 28 }), svg("text", { y: 6, class: "versus" }, "v"),
        total(attack, side, -36, attack > defence), total(defence, other(side), 36, attack <= defence)));
  }
}
