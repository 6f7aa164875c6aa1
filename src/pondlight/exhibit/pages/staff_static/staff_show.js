// The show's state, its picture and faults, and its controls.

import { _, locale } from "./messages.js";
import { byId, make, setText } from "./page.js";
import { ask, button, telling } from "./staff_link.js";

// For each state: what to call it, whether that is good, and what to say in place of the picture.
const STATES = {
  playing: [_("People are playing"), "good", ""],
  attract: [_("Open now"), "good", ""],
  closed: [_("Closed"), "", _("It is outside the opening hours, so the wall is dark.")],
  blackout: [_("Blackout"), "bad", _("The wall is dark until Blackout is turned off.")],
  staff: [_("Staff menu open"), "", _("The staff menu is open on the wall.")],
  starting: [_("Starting"), "", _("The show is starting.")],
  restarting: [_("Restarting"), "bad", _("The show is starting again by itself.")],
  waiting: [_("No display"), "bad", _("The show is waiting for a display.")],
  hidden: [_("Hidden"), "bad", _("The show's window is hidden.")],
  stopped: [_("Stopped"), "bad", _("The show has been ended.")],
};
const SLIDING_MS = 1500;
let slidAt = -Infinity, facts = "", faults = "";

const size = (megabytes) => (megabytes < 1000 ? `${megabytes} MB` : `${(megabytes / 1000).toFixed(megabytes < 1e4 ? 1 : 0)} GB`);

function factsOf({ status, disk }) {
  const room = disk && { free: size(disk.free), total: size(disk.total), days: disk.days };
  const free = disk?.days != null && disk.days < 730 ? _("{free} of {total}, enough for about {days} days", room) : disk && _("{free} of {total}", room);
  return [
    [_("Free disk"), free || _("Unknown")],
    [_("Camera"), { on: _("On"), off: _("Off") }[status.camera] ?? status.camera],
    [_("Frames a second"), `${Math.round(status.frame_rate)}`],
    [_("Restarts"), status.restarts ? _("{restarts}. Last time: {last_failure}", status) : _("None")],
  ];
}

function showPhones({ phones, phone }) {
  const row = ([number, since, owner]) => {
    const name = make("input", { type: "text", maxLength: 30, value: owner, placeholder: _("Whose phone is this?"), "aria-label": _("Whose phone is this?") });
    name.onchange = telling(() => ask("name-phone", { number, text: name.value }));
    const about = number === phone ? [_("Phone {number} (this one)", { number }), name] : [_("Phone {number}", { number }) + (owner && `: ${owner}`), make("br")];
    const unpair = () => confirm(_("Unpair phone {number}? It can be paired again from the staff menu.", { number })) && ask("unpair", { number });
    return make("li", {}, make("span", {}, ...about, make("small", { className: "muted" }, _("Paired {since}", { since }))), button(_("Unpair"), unpair, "small"));
  };
  byId("phones").replaceChildren(...phones.map(row));
}

function whenItOpens({ opens }) {
  const written = { weekday: "long", day: "numeric", month: "long", hour: "numeric", minute: "2-digit" };
  return opens ? _("It opens on {when}.", { when: new Date(opens).toLocaleString(locale, written) }) : opens === null ? _("It does not open in the next year.") : "";
}

export function showState(changes, state) {
  const { status, playlist, picture } = state, [label, mood, instead] = STATES[status.state];
  setText(byId("name"), state.name);
  setText(byId("state"), label);
  byId("state").className = `push ${mood}`;
  byId("picture").hidden = !picture;
  if (changes.picture) byId("picture").src = picture;
  setText(byId("no-picture"), picture ? "" : `${instead} ${whenItOpens(state)}`.trim());
  if (faults !== (faults = JSON.stringify(status.faults))) {
    byId("faults").replaceChildren(...status.faults.map((it) => make("li", {}, it)));
    byId("faults").hidden = byId("fault-count").hidden = !status.faults.length;
    byId("fault-count").textContent = status.faults.length;
  }
  if (changes.playlist) byId("playlist").replaceChildren(...playlist.map((text, number) => button(text, () => ask("scene", { number, text }))));
  [...byId("playlist").children].forEach((it, at) => it.setAttribute("aria-pressed", at + 1 === status.playlist_entry));
  byId("blackout").setAttribute("aria-pressed", status.blackout);
  setText(byId("blackout"), status.blackout ? _("End the blackout") : _("Blackout"));
  if (performance.now() - slidAt > SLIDING_MS) byId("volume-now").value = byId("volume").value = status.volume;
  if (facts !== (facts = JSON.stringify(factsOf(state)))) {
    byId("facts").replaceChildren(...factsOf(state).flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]));
  }
  if (changes.phones) showPhones(state);
}

byId("blackout").onclick = telling(() => ask("blackout", { on: byId("blackout").getAttribute("aria-pressed") !== "true" }));
byId("volume").oninput = () => {
  slidAt = performance.now();
  byId("volume-now").value = byId("volume").value;
};
byId("volume").onchange = telling(() => ask("volume", { number: Number(byId("volume").value) }));
