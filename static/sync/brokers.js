// Finding a broker, and telling at once when this page could never reach one.

/**
 * What the site's host says: its broker, and where other devices find the site.
 * @returns {Promise<{ relay?: string, site?: string | null }>}
 */
export const hostsNotice = () =>
  fetch("table.json", { cache: "no-store" })
    .then((response) => response.json())
    .then(Object, () => ({}));

/**
 * @param {string} relay an address, or a path on the site
 * @param {string} site
 */
export const relayFrom = (relay, site) => new URL(relay, site.replace(/^http/, "ws")).href;

/** The sources that the page's policy lets it connect to. */
function allowedSources() {
  const policy = document.querySelector("meta[http-equiv=Content-Security-Policy]");
  return /connect-src ([^;]*)/.exec(policy?.getAttribute("content") ?? "")?.[1].split(" ") ?? [];
}

/**
 * A broker's address in its clean form. It throws for one that cannot work from here.
 * @param {string} typed
 */
export function readBroker(typed) {
  const text = typed.trim();
  let url;
  try {
    url = new URL(text.includes("://") ? text : `wss://${text}`);
  } catch {
    throw new Error("That is no address. A broker’s looks like wss://broker.example:8884.");
  }
  if (!/^wss?:$/.test(url.protocol)) {
    throw new Error("A page reaches a broker by WebSocket, so its address starts with wss://.");
  }
  const named = allowedSources().filter((source) => source.startsWith("ws"));
  const allowed = named.some((s) =>
    s.includes("/") ? new URL(s).origin === url.origin : s === url.protocol,
  );
  const secure = url.protocol === "wss:" || location.protocol === "http:";
  if (secure && (allowed || url.host === location.host)) return url.href;
  throw new Error(
    url.protocol === "ws:"
      ? `This page cannot use the unencrypted ws://${url.host}. Use a wss:// broker, or run “oddsbones serve --table” and open its address in the browser.`
      : `This copy of Oddsbones uses its own broker, and may not connect to ${url.host}.`,
  );
}
