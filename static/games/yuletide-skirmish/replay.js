// Stepping through a match. Its history is fetched a page at a time.

import { html } from "../../js/elements.js";

export class Replay {
  constructor(view) {
    Object.assign(this, { view, frames: {}, move: 0, wanted: 0 });
    this.slider = html("input", { type: "range", min: 1, "aria-label": "Move" });
    this.slider.addEventListener("input", () => this.go(Number(this.slider.value)));
    const step = (label, sign, to) => view.button(sign, () => this.go(to()), { "aria-label": label, "data-key": label });
    this.controls = html("div", { class: "ys-replay" }, this.slider,
      html("div", { class: "ys-buttons" },
        step("First move", "«", () => 1),
        step("Previous move", "‹", () => this.wanted - 1),
        step("Next move", "›", () => this.wanted + 1),
        step("Last move", "»", () => Infinity),
        view.button("Close", () => view.stepThrough(false))));
  }

  get frame() {
    return this.frames[this.move];
  }

  async go(to) {
    const { view } = this;
    const move = (this.wanted = Math.max(1, Math.min(view.match.moves, to)));
    if (!this.frames[move]) Object.assign(this.frames, await view.table.frames(view.match.id, move));
    if (move !== this.wanted || !this.frames[move] || view.replay !== this) return;
    this.move = move;
    Object.assign(this.slider, { max: view.match.moves, value: move });
    view.announce(this.frame.said.join(" "));
    view.update();
  }

  prompt() {
    return { title: `Move ${this.move} of ${this.view.match.moves}`, text: this.frame.said.join(" ") };
  }
}
