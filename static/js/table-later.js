// The table page's later scripts: sounds, shortcuts, and what the pages in its pane need.

import "./brought-portrait.js";
import "./calling.js";
import "./copying.js";
import "./dice-sound.js";
import "./greeting.js";
import "./pages.js";
import "./paste.js";
import "./points.js";
import "./rail.js";
import "./refill.js";
import "./sheet.js";
import "./shortcuts.js";
