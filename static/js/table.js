// The table page. Each import wires up its own part.

import "./chat.js";
import "./commands.js";
import "./preview.js";
import "./dock.js";
import "./drawer.js";
import "./figure-menu.js";
import "./later.js";
import "./offers.js";
import "./panels.js";
import "./picture-retry.js";
import "./saved-pools.js";
import "./stepper.js";
import "./tray.js";
import "./unfold.js";
import { emit, listen } from "./dom.js";
import { startLog } from "./log.js";
import { connect } from "./socket.js";
import { fit } from "./viewer.js";

listen("drawn", async (page) => page?.id === "search" && (await import("./search.js")).startSearch(page));

fit(document.body);
startLog();
emit("drawn", document.body);
connect();
