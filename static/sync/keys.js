// Who can read what. The link holds a secret and the game master's public key. Each device makes
// a key pair, and so shares with the game master a key that neither the broker nor another player
// can work out.

import { xchacha20, xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { concatBytes, managedNonce, randomBytes } from "@noble/ciphers/utils.js";
import { x25519 } from "@noble/curves/ed25519.js";
import { deflateSync, inflateSync } from "fflate";

const SECRET_BYTES = 24;
const KEY_BYTES = 32;
const ROOM_BYTES = 12;
/** Messages grow in steps, so that a length says little of what is inside. */
const PADDING = 512;
/** The first byte of a text that is compressed, where any other has a brace. */
const COMPRESSED = 0;

/** @param {Uint8Array} bytes */
export const spell = (bytes) =>
  btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/** @param {string} text */
export const bytesOf = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));

/**
 * As NaCl's box does, this turns a key into another with the cipher's own stream.
 * @param {Uint8Array} key
 * @param {string} invitation
 * @param {number} length
 */
const derive = (key, invitation, length) =>
  xchacha20(key, bytesOf(invitation).subarray(0, SECRET_BYTES), new Uint8Array(length));

export const newPrivateKey = () => spell(randomBytes(KEY_BYTES));

/** A seat's id is its device's public key. @param {string} privateKey */
export const publicKeyOf = (privateKey) => spell(x25519.getPublicKey(bytesOf(privateKey)));

/** @param {string} privateKey the game master's */
export const newInvitation = (privateKey) =>
  spell(concatBytes(randomBytes(SECRET_BYTES), bytesOf(publicKeyOf(privateKey))));

/** @param {string} text */
export const isInvitation = (text) => /^[\w-]{75}$/.test(text);

/** @param {string} invitation */
export const masterOf = (invitation) => spell(bytesOf(invitation).subarray(SECRET_BYTES));

/** The start of a table's topics. @param {string} invitation */
export const roomOf = (invitation) =>
  `oddsbones/${spell(derive(bytesOf(masterOf(invitation)), invitation, ROOM_BYTES))}`;

/**
 * Throws if `theirs` is no public key.
 * @param {string} invitation
 * @param {string} privateKey
 * @param {string} theirs
 */
export const seatKey = (invitation, privateKey, theirs) =>
  derive(x25519.getSharedSecret(bytesOf(privateKey), bytesOf(theirs)), invitation, KEY_BYTES);

/**
 * The topic is authenticated too, so a message cannot be sent back, or to another seat.
 * @param {Uint8Array} key
 * @param {string} topic
 */
const cipher = (key, topic) =>
  managedNonce(xchacha20poly1305)(key, new TextEncoder().encode(topic));

/** @param {object} message */
export const encode = (message) => new TextEncoder().encode(JSON.stringify(message));

/** A roll of many dice shrinks to a twentieth. @param {Uint8Array} text */
export const compress = (text) =>
  concatBytes(Uint8Array.of(COMPRESSED), deflateSync(text, { level: 1 }));

/**
 * @param {Uint8Array} key
 * @param {string} topic
 * @param {Uint8Array} text
 */
export function seal(key, topic, text) {
  const padded = new Uint8Array(Math.ceil(text.length / PADDING) * PADDING).fill(32);
  padded.set(text);
  return cipher(key, topic).encrypt(padded);
}

/**
 * Null for whatever was altered, or sealed with another key.
 * @param {Uint8Array} key
 * @param {string} topic
 * @param {Uint8Array} sealed
 * @param {boolean} [trusted] only the game master's may be compressed, and so grow without limit
 */
export function unseal(key, topic, sealed, trusted = false) {
  try {
    // A copy, since the cipher needs its input aligned and a packet's payload is not.
    const text = cipher(key, topic).decrypt(new Uint8Array(sealed));
    const whole = trusted && text[0] === COMPRESSED ? inflateSync(text.subarray(1)) : text;
    return Object(JSON.parse(new TextDecoder().decode(whole)));
  } catch {
    return null;
  }
}
