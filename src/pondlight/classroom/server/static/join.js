// The steps from the class code to a pupil's own key.

import { call } from "./live.js";
import { _ } from "./messages.js";
import { byId, inTab, make, onDevice, pause } from "./page.js";

const error = byId("join-error");

// Show one step, and return the value of the button that ends it.
function step(name, words = "") {
  const form = byId(`step-${name}`);
  byId("join").hidden = false;
  for (const other of byId("join").querySelectorAll("form")) other.hidden = other !== form;
  error.textContent = words;
  form.querySelector("input[type=text]:not([hidden] *), .main")?.focus({ preventScroll: true });
  return new Promise((chosen) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      chosen("");
    };
    form.onclick = ({ target }) => {
      if (target.type === "button") chosen(target.value);
    };
  });
}

async function aboutClass(key = "") {
  for (;;) {
    try {
      const about = await call("/api/class", key);
      error.textContent = "";
      return about;
    } catch (failure) {
      byId("join").hidden = false;
      error.textContent = failure.message;
      await pause(2);
    }
  }
}

export function forget(about) {
  inTab.remove("key");
  onDevice.remove(`key:${about.id}`);
}

// Return what the server says of the class, with this pupil's `key`.
export async function join() {
  const about = await aboutClass(), given = new URLSearchParams(location.search).get("code");
  if (given) inTab.set("code", given);
  // A link with a key is for working alone: at one's own computer, or to demonstrate.
  const ownKey = location.hash.slice(1) || inTab.get("own"), alone = Boolean(ownKey || about.alone);
  history.replaceState(null, "", "/");
  const key = alone ? ownKey : (await knownKey(about)) ?? (await newKey(about, given));
  inTab.set(alone ? "own" : "key", key);
  byId("join").hidden = true;
  return { ...about, alone, key: key ?? "" };
}

// A key that another tab left is used only in the same sitting, unless the pupil asked for more.
async function knownKey(about) {
  const ofTab = inTab.get("key"), kept = onDevice.get(`key:${about.id}`);
  if (ofTab && (await aboutClass(ofTab)).name) return ofTab;
  const name = kept && (kept.remember || kept.sitting === about.sitting) && (await aboutClass(kept.key)).name;
  if (!name) return null;
  byId("same-name").textContent = name;
  if (kept.remember || (await step("same")) !== "no") return kept.key;
  await call("/api/leave", kept.key).catch(() => {});
  forget(about);
  return null;
}

async function newKey(about, given) {
  let code = given ?? inTab.get("code"), words = "";
  for (;;) {
    if (!code) {
      await step("code", words);
      code = byId("code").value;
    }
    try {
      const list = await call("/api/names", "", { code });
      inTab.set("code", code.replace(/[^a-z]/gi, ""));
      if ((await aboutClass()).drawingTime) location.assign("/draw");
      const key = await chooseName(code, list), remember = byId("remember").checked;
      const { id, sitting } = await aboutClass();
      onDevice.set(`key:${id}`, { key, sitting, remember });
      return key;
    } catch (failure) {
      [code, words] = [null, failure.message];
      inTab.remove("code");
    }
  }
}

function showNames({ names, locked }) {
  const shown = JSON.stringify([names, locked]);
  if (byId("names").shown === shown) return;
  byId("names").shown = shown;
  byId("names").replaceChildren(...names.map((value) => make("button", { type: "button", value, dir: "auto" }, value)));
  byId("own-name").hidden = byId("namesake").hidden = locked && names.length > 0;
  if (names.length) byId("name-label").textContent = _("Not on the list? Type your name");
}

async function chooseName(code, list) {
  showNames(list);
  for (let words = ""; ; ) {
    // The teacher may paste the list while this is open. A wrong code is not tried again.
    const asking = setInterval(() => call("/api/names", "", { code }).then(showNames, () => clearInterval(asking)), 3000);
    const name = (await step("name", words)) || byId("name").value;
    clearInterval(asking);
    const joining = { code, name, remember: byId("remember").checked };
    words = "";
    try {
      const joined = await call("/api/join", "", joining);
      inTab.set("key", joined.key);
      byId("new-name").textContent = joined.name;
      byId("new-pin").textContent = joined.pin;
      if ((await step("new")) !== "back") return joined.key;
      await call("/api/leave", joined.key);
    } catch (failure) {
      if (failure.reason === "code") throw failure;
      if (failure.reason !== "pin") words = failure.message;
      else {
        byId("pin-name").textContent = failure.message;
        const key = await askForPin(joining);
        if (key) return key;
      }
    }
  }
}

async function askForPin(joining) {
  for (let words = ""; ; ) {
    byId("pin").value = "";
    const choice = await step("pin", words);
    if (choice === "back") return null;
    try {
      if (choice !== "ask") return (await call("/api/join", "", { ...joining, pin: byId("pin").value })).key;
      const key = await waitForTeacher(await call("/api/ask", "", joining));
      if (key) return key;
      words = _("You have not been let in.");
    } catch (failure) {
      if (failure.reason === "code") throw failure;
      words = failure.reason === "pin" ? "" : failure.message;
    }
  }
}

async function waitForTeacher({ key, number }) {
  byId("ask-number").textContent = number;
  const givenUp = step("wait");
  while (!(await Promise.race([givenUp, pause(1)]))) {
    const { name, waiting } = await aboutClass(key);
    if (name || !waiting) return name && key;
  }
  return null;
}
