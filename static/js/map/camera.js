// Panning and zooming. A pan only slides a layer that is drawn already, so tokens do not slow it.

import { $ } from "../dom.js";
import { map } from "./follow.js";

export const view = $(".map-view");
const layer = $(".map-layer");
const sheet = $(".map-sheet");

export const camera = { x: 0, y: 0, zoom: 1 };
let chosen = false; // until somebody pans or zooms, the map keeps fitting its frame
let [width, height] = [view.clientWidth, view.clientHeight];

const within = (value, least, most) => Math.min(most, Math.max(least, value));

/** The edges of the frame that controls float over, which the styles give as its scroll-padding. */
function covered() {
  const style = getComputedStyle(view);
  return ["Top", "Right", "Bottom", "Left"].map((side) => Number.parseFloat(style[`scrollPadding${side}`]) || 0);
}

function fitting() {
  const [top, right, bottom, left] = covered();
  return Math.max(0, Math.min((width - left - right) / map.width, (height - top - bottom) / map.height)) || 1;
}

function aim(x, y, zoom) {
  // Some of the map always stays in the frame.
  camera.x = within(x, 60 - map.width * zoom, width - 60);
  camera.y = within(y, 60 - map.height * zoom, height - 60);
  camera.zoom = zoom;
  layer.style.transform = `translate(${Math.round(camera.x)}px, ${Math.round(camera.y)}px)`;
  sheet.style.width = `${map.width * zoom}px`;
  sheet.style.height = `${map.height * zoom}px`;
}

export function pan(dx, dy) {
  chosen = true;
  aim(camera.x + dx, camera.y + dy, camera.zoom);
}

/** Zoom about a place in the frame. */
export function zoomBy(factor, [x, y] = [width / 2, height / 2]) {
  chosen = true;
  const zoom = within(camera.zoom * factor, fitting() / 2, Math.max(4, fitting() * 2));
  const ratio = zoom / camera.zoom;
  aim(x - (x - camera.x) * ratio, y - (y - camera.y) * ratio, zoom);
}

export function centreOn([x, y], zoom = camera.zoom) {
  chosen = true;
  aim(width / 2 - x * zoom, height / 2 - y * zoom, zoom);
}

export function fit() {
  [width, height] = [view.clientWidth, view.clientHeight];
  const [[top, right, bottom, left], zoom] = [covered(), fitting()];
  aim((width + left - right - map.width * zoom) / 2, (height + top - bottom - map.height * zoom) / 2, zoom);
  chosen = false;
}

export function bringIntoView(point) {
  const [x, y] = [point[0] * camera.zoom + camera.x, point[1] * camera.zoom + camera.y];
  const [top, right, bottom, left] = covered().map((edge) => edge + 20);
  if (x < left || y < top || x > width - right || y > height - bottom) centreOn(point);
}

export function inFrame({ clientX, clientY }) {
  const { left, top } = view.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

export const onMap = ([x, y]) => [
  within(Math.round((x - camera.x) / camera.zoom), 0, map.width),
  within(Math.round((y - camera.y) / camera.zoom), 0, map.height),
];
export const middle = () => onMap([width / 2, height / 2]);

new ResizeObserver(() => {
  if (!map || !view.clientWidth) return;
  const [wider, higher] = [view.clientWidth - width, view.clientHeight - height];
  [width, height] = [view.clientWidth, view.clientHeight];
  if (chosen) pan(wider / 2, higher / 2);
  else fit();
}).observe(view);
