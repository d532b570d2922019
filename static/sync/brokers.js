// Finding a broker, reading its address, and telling at once when this page could never reach it.

/** Where `serve --table` has its broker. */
export const OWN_PATH = "/relay";
/** Hosted brokers listen here, and Mosquitto on any path. */
const USUAL_PATH = "/mqtt";
/** A password may hold any character, so it runs to the last @. */
const ADDRESS = /^(\w+:\/\/)(?:([^:/]*)(?::(.*))?@)?(.*)$/s;
const NO_ADDRESS = "That is no address. A broker’s looks like wss://broker.example:8884/mqtt.";

/** @typedef {{ address: string, username?: string, password?: string }} Way */

/**
 * What the site's host says: its broker, and where other devices find the site.
 * @returns {Promise<{ relay?: string, site?: string | null, others?: string[] }>}
 */
export const hostsNotice = () =>
  fetch("table.json", { cache: "no-store" })
    .then((response) => response.json())
    .then(Object, () => ({}));

/**
 * @param {string} relay an address, or a path on the site
 * @param {string} site
 */
export const relayFrom = (relay, site) =>
  relay.startsWith("/") ? new URL(relay, site.replace(/^http/, "ws")).href : relay;

/** Whether it is the broker of the `serve --table` that sent this page. @param {string} relay */
export const isOwn = (relay) => relay === relayFrom(OWN_PATH, location.href);

/** The name and the password are as they were typed. @param {string} relay */
function partsOf(relay) {
  const [, scheme, name, password, rest] = ADDRESS.exec(relay) ?? [];
  try {
    const url = new URL(scheme + rest);
    url.hash = "";
    return { url, name, password };
  } catch {
    throw new Error(NO_ADDRESS);
  }
}

/** @type {(parts: { url: URL, name?: string, password?: string }) => string} */
function joined({ url, name, password }) {
  const login = name === undefined ? "" : `${name}${password === undefined ? "" : `:${password}`}@`;
  return `${url.protocol}//${login}${url.host}${url.pathname}${url.search}`;
}

/** For a message, which must show no password. @param {string} relay */
export const hostOf = (relay) => (ADDRESS.exec(relay)?.[4] ?? "").split(/[/?#]/)[0];

/** @type {(relay: string, name: string, password: string) => string} */
export function withLogin(relay, name, password) {
  if (!name && !password) return relay;
  const { url } = partsOf(relay);
  return joined({ url, name: encodeURIComponent(name), password: encodeURIComponent(password) });
}

/** A % that starts no escape stands for itself. @param {string} text */
const unescaped = (text) =>
  text.replace(/(%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });

/**
 * Each thing that an address may mean, the likeliest first: it may lack its path, and a %41 in its
 * password may or may not stand for an A.
 * @param {string} relay
 * @returns {Way[]}
 */
export function waysTo(relay) {
  const { url, name, password } = partsOf(readBroker(relay));
  const paths = url.pathname === "/" ? [USUAL_PATH, "/"] : [url.pathname];
  const passwords = [...new Set([password && unescaped(password), password])];
  return paths.flatMap((path) =>
    passwords.map((each) => ({
      address: `${url.origin}${path}${url.search}`,
      username: name && unescaped(name),
      password: each,
    })),
  );
}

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
  const parts = partsOf(/^\w+:\/\//.test(text) ? text : `wss://${text}`);
  const { url } = parts;
  if (!/^wss?:$/.test(url.protocol)) {
    throw new Error("A page reaches a broker by WebSocket, so its address starts with wss://.");
  }
  const named = allowedSources().filter((source) => source.startsWith("ws"));
  const allowed = named.some((s) =>
    s.includes("/") ? new URL(s).origin === url.origin : s === url.protocol,
  );
  const secure = url.protocol === "wss:" || location.protocol === "http:";
  if (secure && (allowed || url.host === location.host)) return joined(parts);
  throw new Error(
    url.protocol === "ws:"
      ? `This page cannot use the unencrypted ws://${url.host}. Use a wss:// broker, or run “oddsbones serve --table” and open its address in the browser.`
      : `This copy of Oddsbones uses its own broker, and may not connect to ${url.host}.`,
  );
}
