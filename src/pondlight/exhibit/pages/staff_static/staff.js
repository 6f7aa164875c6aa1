// The staff page: pairing, and keeping its three parts up to date.

import { call, Live } from "./live.js";
import { _ } from "./messages.js";
import { byId, onDevice } from "./page.js";
import { showDrawings } from "./staff_drawings.js";
import { link } from "./staff_link.js";
import { showState } from "./staff_show.js";
import { showVisitors } from "./staff_visitors.js";

async function pair(code) {
  try {
    link.key = (await call("/api/pair", code.replace(/[^a-z]/gi, ""))).key;
    onDevice.set("staff-key", link.key);
    connect();
  } catch (error) {
    askForCode(error.message);
  }
}

function askForCode(why) {
  byId("paired").hidden = true;
  byId("pairing").hidden = false;
  byId("pairing-error").textContent = why;
}

function connect(spareCode) {
  new Live("/live", link.key, {
    change(changes, state) {
      if (!state.status) return;
      byId("pairing").hidden = true;
      byId("paired").hidden = false;
      for (const show of [showState, showDrawings, showVisitors]) show(changes, state);
    },
    connection(connected) {
      byId("offline").hidden = connected;
      document.body.classList.toggle("offline", !connected);
    },
    end() {
      onDevice.remove("staff-key");
      if (spareCode) return pair(spareCode);
      location.replace("/?unpaired"); // which also clears all that it showed
    },
  });
}

byId("pairing").onsubmit = (event) => {
  event.preventDefault();
  pair(byId("code").value);
};
const tabs = document.querySelectorAll("nav button");
for (const tab of tabs) {
  tab.onclick = () => {
    for (const it of tabs) {
      it.setAttribute("aria-pressed", it === tab);
      byId(it.dataset.part).hidden = it !== tab;
    }
    scrollTo(0, 0);
  };
}
addEventListener("hashchange", () => location.reload());

const code = location.hash.slice(1), wasUnpaired = location.search === "?unpaired";
history.replaceState(null, "", "/");
if (link.key) connect(code);
else if (code) pair(code);
else askForCode(wasUnpaired ? _("This phone has been unpaired.") : "");
