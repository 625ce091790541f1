import "./builder.js";
import "./pool.js";
