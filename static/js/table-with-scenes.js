// What the table page adds for a game that has scenes.

import "./cast.js";
import "./map/start.js";
import "./music.js";
import "./portrait-drag.js";
import "./preparing.js";
import "./turns.js";
