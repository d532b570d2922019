// Starts the engine. It is a small script of its own, so that on a later visit the worker is under
// way before the page's main script has been read.

import { startEngine } from "./engine/engine.js";

if (document.querySelector("#app:not(.unsupported)")) startEngine();
