// One moment of a match, live or replayed: the server's scene joined to the roster of pieces.

import { capital } from "./draw.js";

export const TOKENS = ["advantage", "disadvantage", "blessing", "curse"];
export const other = (side) => (side === "red" ? "green" : "red");

export class Scene {
  constructor(roster, scene) {
    Object.assign(this, scene);
    this.pieces = scene.pieces.map((state) => {
      const piece = { square: "", tokens: {}, ...roster[state.id], ...state };
      return { ...piece, title: `${capital(piece.side)} ${piece.name}`, masked: scene.sides[piece.side].mummer === piece.id };
    });
  }

  piece(id) {
    return this.pieces.find((piece) => piece.id === id);
  }

  at(square) {
    return this.pieces.find((piece) => piece.square === square);
  }

  snowy(square) {
    return this.bonhommes.includes(square);
  }

  zone(square) {
    const rank = Number(square[1]);
    return rank <= this.zone_ranks ? "red" : 9 - rank <= this.zone_ranks ? "green" : "";
  }

  /** What a screen reader says of a square. */
  describe(square) {
    const piece = this.at(square);
    const tokens = piece ? TOKENS.filter((token) => piece.tokens[token]) : [];
    return [
      square,
      piece?.title,
      this.snowy(square) ? (piece ? "on a Bonhomme" : "Bonhomme") : !piece && "empty",
      piece?.activated && (piece.id === this.active ? "Activating" : "has Activated"),
      piece?.masked && "Mumming",
      ...tokens.map((token) => `${piece.tokens[token]} ${capital(token)}`),
      this.zone(square) && `${capital(this.zone(square))}'s zone`,
    ].filter(Boolean).join(", ");
  }
}
