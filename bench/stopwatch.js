// Runs in the page, so that no figure includes Playwright's own round trips.

const PATIENCE_MS = 60_000;
const textOf = (selector) => document.querySelector(selector)?.textContent;
let nextWord;

const draw = crypto.getRandomValues.bind(crypto);
crypto.getRandomValues = (array) =>
  array instanceof Uint32Array && nextWord !== undefined ? array.fill(nextWord) : draw(array);

const bench = {
  ready: () => document.documentElement?.dataset.engine === "ready",
  chance: () => textOf("[data-testid=chance]"),
  status: () => textOf("[role=status]"),

  button: (name) =>
    [...document.querySelectorAll("button")].find(
      (button) => (button.ariaLabel ?? button.textContent).trim() === name,
    ),

  /** Resolves as soon as a change to the page makes the test true. */
  until: (test) =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`Never true: ${test}`)), PATIENCE_MS);
      const look = () => {
        if (!test()) return;
        observer.disconnect();
        clearTimeout(timer);
        resolve(performance.now());
      };
      const observer = new MutationObserver(look);
      const everything = { subtree: true, childList: true, attributes: true, characterData: true };
      observer.observe(document, everything);
      look();
    }),

  painted: () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))),

  /** From an action until the page shows its result and has been laid out. */
  async time(action, test) {
    await bench.painted();
    const start = performance.now();
    action();
    await bench.until(test);
    document.body.getBoundingClientRect();
    return performance.now() - start;
  },

  /** From a tap on a button until some text differs. */
  tap(name, read) {
    const [button, before] = [bench.button(name), read()];
    return bench.time(
      () => button.click(),
      () => read() !== before,
    );
  },

  /** From following a link until something appears, or reads differently. */
  follow(address, selector) {
    const before = textOf(selector);
    return bench.time(
      () => location.assign(`#/${address}`),
      () => ![before, undefined].includes(textOf(selector)),
    );
  },

  /** Every die shows a 6 or else a 1, by turns, so that each verdict differs from the last. */
  roll(action = () => bench.button("Roll").click()) {
    nextWord = nextWord ? 0 : 5;
    const verdict = () => /Success|Failure/.exec(bench.status())?.[0];
    const before = verdict();
    return bench.time(action, () => verdict() !== before);
  },
};
window.bench = bench;
