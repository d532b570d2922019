// The page's only source of chance.

const WORDS = 2 ** 32;

/** @returns {number} */
const randomWord = () => crypto.getRandomValues(new Uint32Array(1))[0];

/**
 * Words past the last whole multiple of `sides` are drawn again; they would favour low faces.
 * @param {Die} die
 */
export function rollDie({ sides, low }, nextWord = randomWord) {
  const fair = WORDS - (WORDS % sides);
  let word = nextWord();
  while (word >= fair) word = nextWord();
  return low + (word % sides);
}

/**
 * @param {number} count
 * @param {Die} die
 */
export const rollDice = (count, die) => Array.from({ length: count }, () => rollDie(die));

let latestTime = 0;

/** Ids sort by when they were made. `crypto.randomUUID` would not, and needs HTTPS. */
export function newId() {
  latestTime = Math.max(Date.now(), latestTime + 1);
  const [salt] = crypto.getRandomValues(new BigUint64Array(1));
  return `${latestTime.toString(36).padStart(9, "0")}-${salt.toString(36)}`;
}
