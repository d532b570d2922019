// The manual's table of AnyDice's forms, for whoever pastes such a program into the editor.

import { html } from "lit-html";

const FORMS = [
  ["output 3d6 + 2", "return roll(3, 6).total() + 2"],
  ["d{0, 0, 1}", "roll(1, [0, 0, 1]).total()"],
  ["[highest 3 of 4d6]", "roll(4, 6).highest(3)"],
  ["[lowest 1 of 2d20]", "roll(2, 20).lowest()"],
  ["[count {5, 6} in 8d6]", "roll(8, 6).count(5, 6)"],
  ["2@4d6", "roll(4, 6).sorted()[-2]"],
  ["[explode d6]", 'roll("1d6!")'],
  ["X: 3", "x = 3"],
  ["if X = 3 { … }", "if x == 3:"],
  ["loop N over {1..5} { … }", "for n in range(1, 6):"],
  ["function: twice N:n { result: 2 * N }", "def twice(n): return 2 * n"],
];

export const anyDiceTable = () =>
  html`<table class="anydice">
    <caption class="caption">Coming from AnyDice</caption>
    <thead><tr><th scope="col">AnyDice</th><th scope="col">Inside a def here</th></tr></thead>
    <tbody>${FORMS.map(([theirs, ours]) => html`<tr><td>${theirs}</td><td>${ours}</td></tr>`)}</tbody>
  </table>`;
