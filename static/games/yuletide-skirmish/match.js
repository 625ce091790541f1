// One match on the screen: the board, the question under it, and the buttons around them.

import { html, svg } from "../../js/elements.js";
import { guardTaps } from "../../js/taps.js";
import { Answering } from "./answering.js";
import { Board } from "./board.js";
import { ByHand } from "./by-hand.js";
import { capital, picture } from "./draw.js";
import { Replay } from "./replay.js";
import { Scene, other } from "./scene.js";
import { banner, clock, pieceCard, roll } from "./scoreboard.js";

const KEYS = "Arrow keys move, Enter picks, Escape lets go, and N goes to the next lit square.";
const SEEN_ON_THE_BOARD = ["play", "deploy", "attack"];

export class MatchView {
  /** `table` has the viewer's `seat` and `role`, and `send`, `frames` and `open`. */
  constructor(table) {
    Object.assign(this, { table, selected: null, target: null, overruling: false, replay: null });
    const part = (name, more) => html("div", { class: `ys-${name}`, ...more });
    this.parts = Object.fromEntries(["score", "prompt", "steps", "chosen", "footer", "recent", "teams"].map((name) => [name, part(name)]));
    const { score, ...beside } = this.parts;
    const board = svg("svg", { viewBox: "0 0 800 800", class: "ys-board" });
    this.voice = html("div", { class: "unseen", role: "status" });
    this.root = part("match");
    this.field = html("div", { class: "ys-field" }, score, board, html("p", { id: "ys-keys" }, KEYS));
    this.root.append(this.field, html("div", { class: "ys-beside" }, Object.values(beside)), this.voice);
    this.board = new Board(board, this);
  }

  show(match, recent) {
    const before = this.match;
    this.match = match;
    this.side = ["red", "green"].find((side) => match.players[side].seat === this.table.seat);
    if (match.at < before?.at) this.replay = null; // a take-back has changed the history
    if (match.at !== before?.at) {
      // On the open board the opponent may move at any time, which must not upset what is half done.
      if (this.sending || match.question) this.target = null;
      if (this.sending?.letsGo || (match.mode === "starter" && this.overruling !== "hand")) this.selected = null;
      this.sending = null;
      this.parts.recent.replaceChildren(recent);
    }
    guardTaps(this.root, () => this.update());
    const isNews = (key) => match[key] && !before[key];
    if (!before || match.at < before.at || isNews("result") || (this.side && isNews("asks_back"))) this.reveal();
    // The log reads out what happened; this adds what is being asked.
    if (before && !this.replay) this.announce(`${this.asked.title}. ${this.asked.text}`);
  }

  /** On a phone the buttons lie below the board, and pressing one may have scrolled it away. */
  reveal(part = this.field) {
    part.scrollIntoView({ block: "nearest" });
  }

  /** A tap that needs a second word, such as an Attack's modifiers, must not seem to have done nothing. */
  revealChoice() {
    if (this.target && this.selected) this.reveal(this.parts.prompt);
  }

  announce(text) {
    this.voice.replaceChildren(html("span", {}, text));
  }

  /** Who takes the taps: the question, the hand, or nobody. */
  controller() {
    const { question, result, mode } = this.match;
    if (this.replay?.frame || result || this.table.role === "spectator") return null;
    if (this.overruling === "hand" && !question?.interrupts) return this.keep(ByHand);
    if (question) return this.overruling || question.side === this.side ? new Answering(this) : null;
    return mode === "open" && this.side ? this.keep(ByHand) : null;
  }

  /** Modifiers that are half typed outlive the opponent's moves. */
  keep(Kind) {
    const next = new Kind(this);
    if (this.target && this.control?.typed) next.typed = this.control.typed;
    return next;
  }

  update(changes = {}) {
    Object.assign(this, changes);
    const { match, parts } = this;
    const past = this.replay?.frame;
    const focused = this.root.contains(document.activeElement) ? document.activeElement : null;
    const scene = (this.scene = new Scene(match.roster, past?.scene ?? match.scene));
    const control = (this.control = this.controller());
    const question = past ? null : match.question;
    const piece = scene.piece(this.selected);
    const bottom = this.side ?? "red";
    const selected = (piece ?? scene.piece(question?.piece || scene.active))?.square;
    const lit = control?.lit() ?? new Map();
    const busy = Boolean(piece) || [...lit.values()].some(({ kinds }) => kinds.includes("pick"));
    this.board.draw(scene, { bottom, lit, selected, aim: question?.aim, busy, replaying: Boolean(past) });
    const side = (colour) => banner(match, scene, colour, question?.side === colour);
    parts.score.replaceChildren(side(bottom), clock(match, scene), side(other(bottom)));
    this.drawPrompt(past ? this.replay.prompt() : this.takeBack() ?? control?.prompt() ?? this.news(), Boolean(control));
    if (!past) parts.steps.replaceChildren();
    else if (!parts.steps.contains(this.replay.controls)) parts.steps.replaceChildren(this.replay.controls);
    parts.recent.hidden = Boolean(past);
    parts.chosen.replaceChildren(...(piece ? [pieceCard(piece)] : []));
    parts.teams.replaceChildren(roll(match, scene, bottom), roll(match, scene, other(bottom)));
    parts.footer.replaceChildren(...this.footer().filter(Boolean));
    Object.assign(this.root.dataset, { at: match.at, asks: (control && question?.name) || "" });
    if (focused && !focused.isConnected) this.refocus(focused.dataset.key);
  }

  refocus(key) {
    const again = key && [...this.root.querySelectorAll("[data-key]:enabled")].find(({ dataset }) => dataset.key === key);
    if (again) again.focus({ preventScroll: true });
    else this.board.refocus();
  }

  drawPrompt(asked, mine) {
    const { title, text, extra, buttons = [], after, tone } = (this.asked = asked);
    const { prompt } = this.parts;
    prompt.dataset.tone = tone ?? (!mine ? "" : this.match.question?.interrupts ? "interrupts" : "mine");
    const row = buttons.some(Boolean) && html("div", { class: "ys-buttons" }, buttons);
    prompt.replaceChildren(html("h3", {}, title), html("p", {}, text), ...[extra, row, after].flat().filter(Boolean));
  }

  news() {
    const { result, winner, question, players, id } = this.match;
    if (result) {
      const rematch = this.side && this.button("Rematch", () => this.table.send("rematch", { match: id }), { class: "primary" });
      return { title: winner ? `${winner} wins!` : "A draw", text: `${capital(result.why)}.`, buttons: [rematch], tone: "over" };
    }
    if (!question) return { title: "Open board", text: "The players apply the base game's rules themselves." };
    const what = question.interrupts && question.name !== "act" ? `${question.title}: they` : "They";
    return { title: `Waiting for ${players[question.side].name}`, text: `${what} are ${question.doing}.` };
  }

  takeBack() {
    const { asks_back: asker, players, id } = this.match;
    if (asker && asker === this.side && !this.overruling && !this.control) {
      return { title: `Waiting for ${players[other(asker)].name}`, text: "You have asked to take your last move back." };
    }
    if (!asker || !(this.overruling || this.side === other(asker))) return null;
    const answer = (label, agree) => this.button(label, () => this.table.send("answer_take_back", { match: id, agree }), { class: agree ? "primary" : null });
    const text = `${players[asker].name} would like to take back their last move, with any reply to it.`;
    return { title: "Take it back?", text, buttons: [answer("Agree", true), answer("Refuse", false)], tone: "interrupts" };
  }

  footer() {
    const { id, back, asks_back: asker, result, moves, mode, players } = this.match;
    const send = (name, fields) => this.table.send(name, { match: id, ...fields });
    const resign = (side, label) => this.button(label, () => confirm(`Resign this match for ${players[side].name}?`) && send("resign", { side }));
    const overrule = (how, label) =>
      this.button(label, () => this.update({ overruling: this.overruling !== how && how, selected: null, target: null }), { "aria-pressed": `${this.overruling === how}` });
    const gm = this.table.role === "gm" && !result;
    return [
      back.includes(this.side) && this.button(asker === this.side ? "Take-back asked" : "Take back", () => send("take_back"), { disabled: Boolean(asker) }),
      moves > 1 && !this.replay && this.button("Step through", () => this.stepThrough(true)),
      gm && overrule("hand", "Overrule"),
      gm && mode === "starter" && overrule("answer", "Play for either side"),
      ...(result ? [] : this.overruling ? ["red", "green"].map((side) => resign(side, `${capital(side)} resigns`)) : [this.side && resign(this.side, "Resign")]),
    ];
  }

  async stepThrough(on) {
    this.replay = on ? new Replay(this) : null;
    this.reveal();
    if (!on) return this.update();
    this.selected = null;
    await this.replay.go(this.match.result ? 1 : this.match.moves - 1);
    this.replay?.slider.focus({ preventScroll: true });
  }

  // For the controllers

  button(label, does, more = {}) {
    const button = html("button", { type: "button", "data-key": typeof label === "string" && label, ...more }, label);
    button.dataset.deed = button.textContent;
    button.addEventListener("click", does);
    return button;
  }

  cancelButton(label = "Cancel") {
    return this.button(label, () => {
      this.cancel();
      this.reveal();
    });
  }

  tray(pieces) {
    const button = ({ id, type, side, title, slain }) => {
      const label = title + (slain ? ", slain" : "");
      const more = { class: `${side} ${slain ? "asleep" : ""}`, "aria-label": label, title: label, "aria-pressed": `${id === this.selected}`, "data-key": id };
      return this.button(picture(type), () => this.select(id), more);
    };
    return html("div", { class: "ys-tray", role: "group", "aria-label": "Beside the board" }, pieces.map(button));
  }

  select(id) {
    this.update({ selected: id, target: null });
    const piece = this.scene.piece(id);
    const targets = [...this.board.lit.values()].filter(({ kinds }) => !kinds.includes("ready"));
    if (piece) this.announce(`${piece.title} picked. ${piece.rules.join(" ")} ${targets.length ? `${targets.length} squares are lit.` : ""}`);
  }

  /** A second tap while a move is on its way would only be refused as stale. */
  async move(name, fields) {
    if (this.sending) return;
    const sending = (this.sending = { letsGo: ["place", "slay", "attack"].includes(name) && fields.piece !== this.scene.active });
    const { id, at } = this.match;
    await this.table.send(name, { match: id, at, ...fields });
    if (this.sending === sending) this.sending = null;
    if (SEEN_ON_THE_BOARD.includes(name)) this.reveal(this.board.root);
  }

  openTools() {
    this.table.open("tools", { match: this.match.id, overrule: this.overruling || "" });
  }

  // For the board

  pick(square) {
    if (this.control?.pick(square)) return this.revealChoice();
    const id = this.scene.at(square)?.id;
    this.select(id === this.selected ? null : id);
  }

  canLift(square) {
    return Boolean(this.control?.canLift(square));
  }

  lift(square) {
    this.select(this.scene.at(square).id);
  }

  drop(square) {
    this.control?.drop(square);
    this.revealChoice();
  }

  cancel() {
    this.update({ selected: null, target: null });
  }
}
