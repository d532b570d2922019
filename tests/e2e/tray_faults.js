// Measures a check's screen, and lists whatever overlaps, is clipped or is out of view.

window.trayFaults = async () => {
  const frame = () => new Promise(requestAnimationFrame);
  await frame();
  await frame();
  for (const animation of document.getAnimations()) animation.finish();

  const SLACK = 1;
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter((part) => part.getClientRects().length);
  const boxOf = (part) => part.getBoundingClientRect();
  const named = (part) => `${part.classList[0]} “${part.textContent.trim().slice(0, 30)}”`;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  const holds = (outer, inner, slack = SLACK) =>
    inner.left >= outer.left - SLACK &&
    inner.right <= outer.right + SLACK &&
    inner.top >= outer.top - slack &&
    inner.bottom <= outer.bottom + slack;
  const [main, tray, thumb] = ["main", ".tray", ".thumb"].map((part) => all(part)[0]);
  const faults = [];

  const parts = all(`.tray :is(.recent, .summary, .spot, .heap, .unfold, .caption, .verdict > *,
    .reason, .changes, .prompt, .invitation, .notes, .problem, .offer, .offer-slot > .button, .after)`);
  const controls = all(".thumb :is(.headline, button:not(.headline), input)");
  for (const [frame, inside] of [
    [tray, parts],
    [thumb, controls],
  ]) {
    const boxes = inside.map(boxOf);
    for (const [at, part] of inside.entries()) {
      if (!holds(boxOf(frame), boxes[at]))
        faults.push(`${named(part)} is outside ${frame.className}`);
      const other = inside.find((_, index) => index > at && overlap(boxes[at], boxes[index]));
      if (other) faults.push(`${named(part)} overlaps ${named(other)}`);
    }
  }
  for (const die of all(".tray .dice :is(.spot, .heap, .caption)")) {
    if (!holds(boxOf(all(".felt")[0]), boxOf(die))) faults.push(`${named(die)} is off the felt`);
  }

  // A line's box is taller than its letters, so only its width is held to the pixel.
  for (const frame of [tray, thumb]) {
    const texts = document.createTreeWalker(frame, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const { parentElement: owner, data } = texts.currentNode;
      if (!data.trim() || owner.closest("svg, .unseen, .recent")) continue;
      const range = document.createRange();
      range.selectNode(texts.currentNode);
      const room = boxOf(
        owner.closest("button, .caption, .offer, .telling, .summary, .tray, .thumb"),
      );
      const lines = [...range.getClientRects()];
      if (!lines.every((line) => holds(room, line, line.height / 4)))
        faults.push(`“${data}” is clipped`);
      if (lines.length > data.trim().split(/[\s–-]+/).length + 1)
        faults.push(`“${data}” breaks in a word`);
    }
  }

  const offered = all(".tray .offers button");
  const first = document.querySelector(".offers > .offer-slot");
  if (first && !offered.some((button) => first.contains(button)))
    faults.push("the first offer is hidden");
  for (const part of [...all(".tray :is(.spot, .verdict, .reason, .prompt, .offer)"), ...offered]) {
    if (overlap(boxOf(part), boxOf(thumb))) faults.push(`${named(part)} is under the Roll bar`);
    if (!holds(boxOf(main), boxOf(part))) faults.push(`${named(part)} is out of view`);
  }
  if (!holds(boxOf(main), boxOf(thumb))) faults.push("the Roll bar is out of view");
  if (main.scrollWidth > main.clientWidth) faults.push("the screen scrolls sideways");
  return [...new Set(faults)];
};
