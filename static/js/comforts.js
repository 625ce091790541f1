// Whether this browser wants the chime and the shortcuts.

import { $$, listen, on, remembered } from "./dom.js";

const stored = remembered("localStorage", "comforts");
export const comforts = { sound: true, keys: true, ...stored.get({}) };

on("change", "[data-comfort]", (box) => stored.set(Object.assign(comforts, { [box.dataset.comfort]: box.checked })));
listen("drawn", (panel) => $$("[data-comfort]", panel).forEach((box) => { box.checked = comforts[box.dataset.comfort]; }));
