// Whether this is an iPad or an iPhone, and whether the app was opened from its Home Screen.

/** An iPad usually passes for a Mac, but no Mac has a touch screen. */
export const isIos = () =>
  /iPad|iPhone/.test(navigator.userAgent) ||
  navigator.platform.startsWith("iP") ||
  (navigator.platform === "MacIntel" && navigator.maxTouchPoints > 1);

export const isHomeScreenApp = () =>
  Object(navigator).standalone === true ||
  (isIos() && matchMedia("(display-mode: standalone)").matches);
