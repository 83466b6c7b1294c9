// Paper cannot be clicked, so what is folded on the screen is printed open.
"use strict";

/** @type {HTMLDetailsElement[]} */
let openedForPrint = [];

addEventListener("beforeprint", () => {
  openedForPrint = [...document.querySelectorAll("details")].filter((details) => !details.open);
  for (const details of openedForPrint) details.open = true;
});

addEventListener("afterprint", () => {
  for (const details of openedForPrint) details.open = false;
});
