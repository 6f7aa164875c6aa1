// What an exhibit adds to the drawing page. The key is in the QR code, so nothing is asked for.

import { call } from "./live.js";
import { _ } from "./messages.js";
import { byId, inTab, make, pause } from "./page.js";

export const ownName = () => "";

export async function enter() {
  const key = location.hash.slice(1) || (inTab.get("key") ?? "");
  const note = make("p", { className: "card step", role: "status" }, _("Getting the paints out…"));
  inTab.set("key", key);
  byId("what-next").textContent = _("Your fish swims in when a member of staff has seen it.");
  document.querySelector("label[for=artist]").textContent = _("Your first name, if you like. Everyone will see it.");
  document.querySelector("main").prepend(note);
  for (; ; await pause(3)) {
    try {
      const outlines = await call("/api/outlines", key, {}, 60);
      note.remove();
      return { key, outlines };
    } catch (error) {
      note.textContent = error.message;
      if (error.reason === "key") await new Promise(() => {});
    }
  }
}

addEventListener("hashchange", () => location.reload());
