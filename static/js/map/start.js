// Making maps from pictures, and choosing which to look at.

import { $, emit, listen, on, toast } from "../dom.js";
import { onDropped, onFiles, sendFile } from "../uploads.js";
import { me } from "../viewer.js";
import { lookAt } from "./follow.js";

function open(id) {
  lookAt(id || null);
  emit("close");
}

const MAP_MB = 100;

async function makeMaps(files) {
  for (const file of files) {
    const made = await sendFile(file, `maps/import/?${new URLSearchParams({ name: file.name })}`, MAP_MB);
    if (made) open(made.map);
    if (made?.remark) toast(made.remark);
  }
}

onFiles("[data-new-map]", makeMaps);
onDropped(() => me.isGm && $("#map") && !$("#page-pictures"), makeMaps);
on("click", "[data-look-at]", ({ dataset }) => open(dataset.lookAt));
listen("sent", ({ command, ack }) => {
  if (command.type === "map.create") open(ack.map);
  if (command.type === "map.show" && command.map) open(null);
});
