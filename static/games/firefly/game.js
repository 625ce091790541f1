import "./builder.js";
import "./offers.js";
import "./pool.js";
