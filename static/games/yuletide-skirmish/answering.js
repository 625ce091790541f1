// Answering what a match asks. The server's list of options says what lights up, and nothing else does.

import { html } from "../../js/elements.js";
import { capital, percent, picture } from "./draw.js";

const ACTIONS = ["move", "attack", "wait", "deploy", "activate"];
const KINDS = { move: "move", deploy: "move", flee: "move", attack: "attack" };
const MOST_BUTTONS = 3; // past this, picking a piece is left to the board

export class Answering {
  constructor(view) {
    Object.assign(this, { view, question: view.match.question, scene: view.scene });
    this.actions = this.question.options.filter(({ verb }) => ACTIONS.includes(verb));
    this.ready = new Set(this.actions.map(({ piece }) => piece));
    const picksItself = this.question.name === "activate" ? this.ready.size === 1 && !view.selected : !this.ready.has(view.selected);
    if (picksItself) view.selected = [...this.ready][0];
  }

  /** The options of the selected piece, and those that need none. */
  get open() {
    return this.question.options.filter((option) => !this.actions.includes(option) || option.piece === this.view.selected);
  }

  squareOf(option) {
    return option.square || (!this.actions.includes(option) && this.scene.piece(option.piece)?.square);
  }

  optionsAt(square) {
    return this.open.filter((option) => this.squareOf(option) === square);
  }

  lit() {
    const lit = new Map();
    for (const square of new Set(this.open.map((option) => this.squareOf(option)).filter(Boolean))) {
      const options = this.optionsAt(square);
      const { chance, pelts } = options.find((option) => option.chance != null) ?? {};
      const kinds = options.map(({ verb }) => KINDS[verb] ?? "pick");
      lit.set(square, { kinds, pelts, text: chance != null && percent(chance), label: options.map(spoken).join(", or ") });
    }
    for (const { square } of [...this.ready].map((id) => this.scene.piece(id))) {
      if (square) lit.set(square, { kinds: ["ready"], label: "Ready" });
    }
    return lit;
  }

  canLift(square) {
    return this.ready.has(this.scene.at(square)?.id);
  }

  pick(square) {
    const options = this.optionsAt(square);
    if (options.length === 1) this.play(options[0]);
    else if (options.length) this.view.update({ target: square });
    return options.length > 0;
  }

  /** A drop on an unlit square is sent too, so that the server can say why not. */
  drop(square) {
    const verb = this.scene.at(square) || this.scene.snowy(square) ? "attack" : "move";
    if (!this.pick(square)) this.play({ verb, piece: this.view.selected, square, detail: "" });
  }

  play({ verb, piece, square, detail }) {
    this.view.move("play", { verb, piece, square, detail });
  }

  button(option) {
    const label = [
      option.verb === "spend" && picture(option.detail),
      option.label,
      option.chance != null && html("small", {}, `${percent(option.chance)} slain`),
    ];
    const plain = ["decline", "wait", "activate", "borrow"].includes(option.verb);
    return this.view.button(label, () => this.play(option), { class: plain ? null : "primary" });
  }

  prompt() {
    const { view, question } = this;
    if (view.target) {
      const buttons = [...this.optionsAt(view.target).map((option) => this.button(option)), view.cancelButton()];
      return { title: `On ${view.target}`, text: "Which do you mean?", buttons };
    }
    const offBoard = this.open.filter((option) => !option.square);
    const crowded = offBoard.filter(({ verb }) => verb === "pick").length > MOST_BUTTONS;
    const distinct = crowded ? [] : [...new Map(offBoard.map((option) => [option.label, option])).values()];
    // The way out of a long list must not be below the fold.
    if (distinct.length > MOST_BUTTONS && distinct.at(-1).verb === "decline") distinct.unshift(distinct.pop());
    const chosen = question.name === "activate" && this.ready.has(view.selected) && this.scene.piece(view.selected);
    const standIn = view.side === question.side ? "" : ` (for ${capital(question.side)})`;
    return {
      title: question.title + standIn,
      text: chosen ? `${chosen.title}: tap a lit square, or wait.` : question.prompt,
      extra: question.name === "deploy" && view.tray([...this.ready].map((id) => this.scene.piece(id))),
      buttons: distinct.map((option) => this.button(option)),
    };
  }
}

const spoken = ({ label, chance }) => (chance == null ? label : `${label}, ${percent(chance)} to slay`);
