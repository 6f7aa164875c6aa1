// The words that scripts show, in the page's language, and the reader's way to choose another.

import catalogue from "./catalogue.js"; // which the server writes

const YEAR_SECONDS = 365 * 24 * 3600;

// For dates. The browser's own variety of the language, such as en-US, is kept.
export const locale = navigator.languages.find((it) => it.split("-")[0] === catalogue.language) ?? catalogue.language;

// The message must be one string in double quotes. It names what varies in braces.
export const _ = (message, values = {}) => parts(catalogue.messages[message] ?? message, values).join("");

// Fill in a translated message whose values may be elements, and return what to append.
export const parts = (words, values) => words.split(/(\{\w+\})/).map((it, at) => (at % 2 ? values[it.slice(1, -1)] ?? it : it));

for (const choice of document.querySelectorAll("select.language")) {
  choice.append(...Object.entries(catalogue.languages).map(([code, name]) => Object.assign(new Option(name, code), { lang: code })));
  choice.value = catalogue.language;
  const use = () => {
    if (choice.value === catalogue.language) return;
    document.cookie = `pondlight-language=${choice.value}; max-age=${YEAR_SECONDS}; path=/; samesite=lax`;
    location.reload();
  };
  // Arrows change a closed list's value at each press, so a choice by keys waits for Enter or Tab.
  let stepping = false;
  choice.onkeydown = (event) => {
    stepping = event.key !== "Enter";
    if (!stepping && choice.value !== catalogue.language) event.preventDefault(), use();
  };
  choice.onkeyup = () => (stepping = false);
  choice.onchange = () => stepping || use();
  choice.onblur = use;
}
