import "./builder.js";
import "./pool.js";
import "./belonging.js";
