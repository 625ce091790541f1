// The later scripts that the table page adds for a game that has scenes.

import "./map/start.js";
import "./music.js";
import "./portrait-drag.js";
import "./preparing.js";
