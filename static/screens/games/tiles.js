// A game as something to tap.

import { html } from "lit-html";
import { icon } from "../../widgets/controls.js";

/** @type {(name: string, title: string, about?: string) => Markup} */
export const tileFace = (name, title, about) =>
  html`${icon(name)}<span><b><bdi>${title}</bdi></b> ${about && html`<small>${about}</small>`}</span>`;
