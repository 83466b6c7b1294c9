// Appended to a report by page_test.cpp. It puts in the title what the browser made of the page.
"use strict";

/** @param {string} selector */
const textsOf = (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent);

/** @param {SVGTextElement} text */
function isCutOff(text) {
  const own = text.getBoundingClientRect();
  const chart = /** @type {SVGElement} */ (text.ownerSVGElement).getBoundingClientRect();
  return own.left < chart.left - 1 || own.right > chart.right + 1 || own.bottom > chart.bottom + 1;
}

const spectrogram = new Image();
spectrogram.src = document.querySelector("image")?.getAttribute("href") ?? "";

addEventListener("load", () => {
  dispatchEvent(new Event("beforeprint"));
  const facts = {
    title: document.title,
    tiles: textsOf(".tile b"),
    sections: [...document.querySelectorAll("section")].map((section) => section.id),
    pipeline: textsOf("#pipeline text"),
    decisions: textsOf("#decisions text"),
    injected: document.querySelectorAll("main script, main img, h1 b").length,
    background: getComputedStyle(document.body).backgroundColor,
    overflows: document.documentElement.scrollWidth > document.documentElement.clientWidth,
    cut_off: [...document.querySelectorAll("text")].filter(isCutOff).map((text) => text.textContent),
    folded_in_print: document.querySelectorAll("details:not([open])").length,
    spectrogram_height: spectrogram.naturalHeight,
    requests: performance.getEntriesByType("resource").length,
  };
  document.title = JSON.stringify(facts).replace(
    /[<>&]/g,
    (letter) => `\\u00${letter.charCodeAt(0).toString(16)}`,
  );
});
