// Pyodide avoids wasm-gc on iPads, where it crashes. It knows one as a "MacIntel" with touch points.
// Workers report no touch points, and on some iPads their platform is "iPad". A Mac loses nothing
// but a little speed by being taken for one.
const { platform } = navigator;
if (platform.startsWith("iP") || (platform === "MacIntel" && !("maxTouchPoints" in navigator))) {
  Object.defineProperties(navigator, {
    platform: { value: "MacIntel" },
    maxTouchPoints: { value: 5 },
  });
}
