// What the table page adds for a game that has scenes.

import "./cast.js";
import "./map/follow.js";
import "./turns.js";
