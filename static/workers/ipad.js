// Pyodide avoids wasm-gc on iPads, where it crashes. It knows them by their touch points, which
// workers do not report. A Mac loses nothing but a little speed by being taken for one.
if (navigator.platform === "MacIntel" && !("maxTouchPoints" in navigator)) {
  Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
}
