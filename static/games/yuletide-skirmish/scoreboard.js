// What is read at a glance beside the board: both sides, the turn, the Joker cards and the chosen piece.

import { html } from "../../js/elements.js";
import { capital, picture } from "./draw.js";
import { TOKENS } from "./scene.js";

export function banner(match, scene, side, waitedFor) {
  const { name } = match.players[side];
  const { score, tracker } = scene.sides[side];
  const giving = `Giving tracker: ${tracker}`;
  return html("div", { class: `ys-banner ${side} ${waitedFor ? "waited-for" : ""}` },
    html("span", { class: "ys-gift", role: "img", "aria-label": giving, title: giving }, picture("gift"), html("b", {}, `${tracker}`)),
    html("span", { class: "ys-who" }, html("b", {}, name), html("small", {}, `${score} ${score === 1 ? "pt" : "pts"}`, html("span", { class: "wide-only" }, ` · ${capital(side)}`))));
}

export function clock(match, scene) {
  const [up, cards] = scene.cards;
  const label = `Joker cards: ${up} of ${cards} face up`;
  return html("div", { class: "ys-clock" },
    html("b", {}, scene.turn ? `Turn ${scene.turn}/${match.last_turn}` : "Set-up"),
    cards > 0 && html("span", { role: "img", "aria-label": label, title: label },
      Array.from({ length: cards }, (_, n) => picture(n < up ? "card-up" : "card-down"))));
}

export function pieceCard(piece) {
  const facts = [piece.custom && capital(piece.type), piece.dice, piece.path, `cost ${piece.cost}`];
  const held = TOKENS.filter((token) => piece.tokens[token]).map((token) => [token, `${piece.tokens[token]} ${capital(token)}`]);
  const notes = [...piece.rules, piece.borrowed_text && `Borrowed: ${piece.borrowed_text}`, piece.had_encore && "Has used its Reactivation."];
  return html("div", { class: `ys-piece ${piece.side}` }, picture(piece.type),
    html("div", {},
      html("b", {}, piece.title), " ", html("small", {}, facts.filter(Boolean).join(" · ")),
      notes.filter(Boolean).map((note) => html("p", {}, note)),
      html("p", { class: "ys-held" }, [...held, ...(piece.masked ? [["mask", "Mumming"]] : [])].map(([icon, text]) => html("span", {}, picture(icon), text)))));
}

export function roll(match, scene, side) {
  const { team, upgrades } = match.players[side];
  const slain = scene.pieces.filter((piece) => piece.side === side && piece.slain);
  return html("div", { class: `ys-team ${side}` },
    html("b", {}, team),
    html("small", {}, upgrades.map(({ name }) => name).join(" · ") || "No upgrades"),
    slain.length > 0 && html("span", { class: "asleep", role: "img", "aria-label": `Slain: ${slain.map(({ name }) => name).join(", ")}` },
      slain.map(({ type }) => picture(type))));
}
