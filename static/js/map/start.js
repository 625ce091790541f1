// Making maps from pictures, and choosing which to look at.

import { $, emit, listen, on } from "../dom.js";
import { tell } from "../socket.js";
import { onDropped, onFiles, upload } from "../uploads.js";
import { me } from "../viewer.js";
import { lookAt } from "./follow.js";

function open(id) {
  lookAt(id || null);
  emit("close");
}

async function makeMaps(files) {
  for (const file of files) {
    const picture = await upload(file, "map");
    const name = [...file.name.replace(/\.\w+$/, "").trim()].slice(0, 60).join("") || "Map";
    const ack = picture && (await tell({ type: "map.create", name, picture }));
    if (ack) open(ack.map);
  }
}

onFiles("[data-new-map]", makeMaps);
onDropped(() => me.isGm && $("#map") && !$("#page-pictures"), makeMaps);
on("click", "[data-look-at]", ({ dataset }) => open(dataset.lookAt));
listen("sent", ({ command, ack }) => {
  if (command.type === "map.create") open(ack.map);
  if (command.type === "map.show" && command.map) open(null);
});
