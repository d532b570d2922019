// Inlined in the page, in syntax that old browsers can still read.
(function () {
  var problem = "";
  var modern =
    typeof WebAssembly === "object" &&
    typeof structuredClone === "function" &&
    // Safari gained this in 16.4, which is the oldest that Pyodide supports.
    typeof Array.fromAsync === "function" &&
    // Firefox gained this in 121.
    CSS.supports("selector(:has(a))") &&
    CSS.supports("color", "oklch(0.5 0.1 0)");
  if (!modern) {
    problem =
      "This browser is too old for Oddsbones, or has WebAssembly turned off. " +
      "It needs Safari 16.4, Firefox 121, Chrome 121 or later.";
  } else if (location.protocol === "file:") {
    problem = "Oddsbones cannot run from a file. Put it on a web server, or run: oddsbones serve";
  }
  var app = document.getElementById("app");
  if (problem && app) {
    document.documentElement.setAttribute("data-engine", "failed");
    app.className = "unsupported";
    app.textContent = problem;
  }
})();
