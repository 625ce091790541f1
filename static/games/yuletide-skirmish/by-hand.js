// Changing the board by hand: the open board, and a GM who is overruling.

import { html } from "../../js/elements.js";
import { capital, picture } from "./draw.js";
import { TOKENS } from "./scene.js";

export class ByHand {
  constructor(view) {
    Object.assign(this, { view, scene: view.scene, open: view.match.mode === "open" });
    this.piece = this.scene.piece(view.selected);
    this.typed = { attack_modifier: 0, defence_modifier: 0, travels: true };
  }

  send(name, fields = {}) {
    this.view.move(name, { ...fields, overrule: Boolean(this.view.overruling) });
  }

  button(label, name, fields, more) {
    return this.view.button(label, () => this.send(name, fields), more);
  }

  canAttack(square) {
    const { piece, scene, view } = this;
    if (!this.open || !piece?.square || square === piece.square || !(view.overruling || piece.side === view.side)) return false;
    return scene.at(square) ? scene.at(square).side !== piece.side : scene.snowy(square);
  }

  lit() {
    const { target } = this.view;
    return new Map(target ? [[target, { kinds: [this.canAttack(target) ? "attack" : "pick"], label: "Picked" }]] : []);
  }

  canLift(square) {
    return Boolean(this.scene.at(square));
  }

  pick(square) {
    const { piece, scene, view } = this;
    const empty = !scene.at(square) && !scene.snowy(square);
    if (this.canAttack(square)) view.update({ target: square });
    else if (scene.at(square)) return false;
    else if (piece) this.send("place", { piece: piece.id, square });
    else if (empty && scene.snowy(view.target)) this.send("bonhomme", { remove: view.target, place: square });
    else view.update({ target: view.target === square ? null : square });
    return true;
  }

  drop(square) {
    if (!this.pick(square)) this.send("place", { piece: this.piece.id, square });
  }

  prompt() {
    const { target } = this.view;
    if (target) return this.canAttack(target) ? this.attack(target) : this.terrain(target);
    const spare = this.scene.pieces.filter(({ square, slain, side }) => !square && (slain || this.view.overruling || side === this.view.side));
    const tray = spare.length > 0 && this.view.tray(spare);
    return this.piece ? this.handle(this.piece, tray) : this.idle(tray);
  }

  flow() {
    const { scene, view } = this;
    if (!this.open) return [];
    const reserve = scene.pieces.filter(({ square, slain }) => !square && !slain);
    const [undeployed, waiting] = [reserve.length > 0, reserve.some(({ side }) => side === view.side)];
    const last = scene.turn === view.match.last_turn ? "End the last turn" : `End turn ${scene.turn}`;
    return [
      waiting && !scene.turn && this.button("Take the suggested deployment", "deploy", { side: view.side }, { class: "primary" }),
      scene.active && this.button("End Activation", "end_activation", {}, { class: "primary" }),
      this.button(scene.turn ? last : "Begin turn 1", "end_turn", {}, { class: !scene.turn && !undeployed && "primary" }),
    ];
  }

  idle(tray) {
    const [up, cards] = this.scene.cards;
    return {
      title: this.open ? "Open board" : "Overruling",
      text: tray && !this.scene.turn ? "To deploy, tap a piece here and then a square." : "Tap any piece to move or change it, or any other square for terrain.",
      extra: tray,
      buttons: [
        ...this.flow(),
        up > 0 && this.button("Joker card down", "joker_cards", { up: up - 1 }),
        up < cards && this.button("Joker card up", "joker_cards", { up: up + 1 }),
        this.view.button(this.open ? "Pieces and settings" : "Giving trackers", () => this.view.openTools()),
      ],
      after: this.open && this.view.match.decks.map((deck) => this.deck(deck)),
    };
  }

  deck({ deck, name, left, drawn }) {
    return html("div", { class: "ys-deck" },
      html("div", { class: "ys-buttons" },
        left > 0 && this.button([`Draw: ${name}`, html("small", {}, `${left} left`)], "draw", { deck }, { "data-key": deck }),
        drawn.length > 0 && this.button("Shuffle", "shuffle", { deck }, { "aria-label": `Shuffle the ${name}` })),
      drawn.length > 0 && html("ul", { "aria-label": `Drawn ${name}, newest first` }, drawn.toReversed().map((card) => html("li", {}, card))));
  }

  handle(piece, tray) {
    const { id, square } = piece;
    if (!square) return { title: piece.title, text: "Tap a square to put it there.", extra: tray, buttons: [this.view.cancelButton()] };
    return {
      title: `${piece.title} on ${square}`,
      text: this.open ? "Tap a square to move there, or a target to Attack." : "Tap a square to put it there.",
      buttons: [
        this.open && this.button(piece.activated ? "Reactivate" : "Activate", "activate", { piece: id }, { class: this.scene.active ? null : "primary" }),
        this.open && this.scene.active && this.button("End Activation", "end_activation", {}, { class: "primary" }),
        this.button("Slay", "slay", { piece: id }),
        this.open && this.button("Set aside", "place", { piece: id }),
        this.scene.snowy(square) && this.view.button("The Bonhomme under it", () => this.view.update({ selected: null, target: square })),
        this.view.cancelButton("Done"),
      ],
      after: html("div", { class: "ys-steppers", "data-repeats": true }, TOKENS.map((token) => this.stepper(piece, token))),
    };
  }

  stepper({ id, tokens, square }, token) {
    const name = capital(token);
    const less = token === "disadvantage" && this.scene.snowy(square) ? "spend" : "remove";
    const step = (sign, how, disabled) =>
      this.button(sign, "token", { piece: id, token, how }, { "aria-label": `${capital(how)} ${name}`, "data-key": sign + token, disabled });
    return html("div", { role: "group", "aria-label": name },
      html("span", {}, picture(token), name), step("−", less, !tokens[token]), html("b", {}, `${tokens[token] ?? 0}`), step("+", "add"));
  }

  terrain(square) {
    const snowy = this.scene.snowy(square);
    return {
      title: snowy ? `The Bonhomme on ${square}` : `Square ${square}`,
      text: snowy ? "Tap an empty square to slide it there. If it is removed, a new one pops up." : "Terrain of any type is a Bonhomme.",
      buttons: [
        snowy ? this.button("Remove it", "bonhomme", { remove: square }) : this.button("Place a Bonhomme", "bonhomme", { place: square }),
        this.view.cancelButton(),
      ],
    };
  }

  input(key, attributes) {
    const input = html("input", { ...attributes, "data-key": key });
    input.addEventListener("input", () => (this.typed[key] = input.type === "checkbox" ? input.checked : Number(input.value)));
    return input;
  }

  attack(square) {
    const { piece, typed, view } = this;
    const [enemy, snowy] = [this.scene.at(square), this.scene.snowy(square)];
    const number = (key, label) => html("label", {}, label, this.input(key, { type: "number", min: -99, max: 99, value: typed[key] }));
    const roll = (label, target, more) => view.button(label, () => this.send("attack", { piece: piece.id, ...target, ...typed }), more);
    return {
      title: `${piece.title} Attacks ${enemy?.title ?? "the Bonhomme"}`,
      text: "Add what your pieces' own rules give. Tokens are counted for you.",
      extra: html("div", { class: "ys-modifiers" },
        number("attack_modifier", "Attack modifier"),
        enemy && number("defence_modifier", "Defence modifier"),
        html("label", { class: "check" }, this.input("travels", { type: "checkbox", checked: typed.travels }), "The attacker travels to its target")),
      buttons: [
        roll("Roll the Attack", enemy ? { target: enemy.id } : { bonhomme: square }, { class: "primary" }),
        enemy && snowy && roll("Attack the Bonhomme instead", { bonhomme: square }),
        enemy ? view.button("Pick it up instead", () => view.select(enemy.id)) : this.button("Move onto it", "place", { piece: piece.id, square }),
        view.cancelButton(),
      ],
    };
  }
}
