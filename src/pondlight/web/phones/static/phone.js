// A pad on a phone: it joins, shows the scene's controls, and sends what the thumbs do.

import { call, Live } from "./live.js";
import { _ } from "./messages.js";
import { byId, make, onDevice, setText } from "./page.js";

const REACH = 52, DEAD_ZONE = 0.12; // pixels of a full push, and the share of that which is ignored
const STICK_MS = 16, BEAT_MS = 200;

const fingers = new Map(), sticks = {}; // the button under each finger
let pressed = new Set(), sentAt = 0, timer, live;

function send() {
  clearTimeout(timer);
  live?.send({ held: [...new Set(fingers.values())], pressed: [...pressed], sticks });
  [pressed, sentAt] = [new Set(), performance.now()];
  timer = setTimeout(send, BEAT_MS); // silence means that the phone has gone
}

function sendSoon() {
  clearTimeout(timer);
  const wait = sentAt + STICK_MS - performance.now();
  if (wait > 0) timer = setTimeout(send, wait);
  else send();
}

function asButton(button, name) {
  button.onpointerdown = (event) => {
    button.setPointerCapture(event.pointerId);
    button.classList.add("down");
    fingers.set(event.pointerId, name);
    pressed.add(name);
    send();
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(8);
  };
  button.onpointerup = button.onpointercancel = (event) => {
    button.classList.remove("down");
    fingers.delete(event.pointerId);
    send();
  };
  button.onclick = (event) => event.detail || (pressed.add(name), send()); // by a keyboard or a screen reader
  return button;
}

// The stick's middle is wherever the thumb comes down, since nobody looks at the phone.
function asStick(zone) {
  const base = zone.firstChild, knob = base.firstChild;
  let finger = null, middle;
  zone.onpointerdown = ({ pointerId, clientX, clientY }) => {
    if (zone.id in sticks) return;
    const box = zone.getBoundingClientRect();
    [finger, middle, sticks[zone.id]] = [pointerId, [clientX, clientY], [0, 0]];
    zone.setPointerCapture(pointerId);
    zone.classList.add("down");
    Object.assign(base.style, { left: `${clientX - box.left}px`, top: `${clientY - box.top}px` });
  };
  zone.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (pointerId !== finger) return;
    const way = [clientX - middle[0], clientY - middle[1]], far = Math.hypot(...way) || 1, share = Math.min(far / REACH, 1);
    sticks[zone.id] = way.map((it) => +((it / far) * Math.max((share - DEAD_ZONE) / (1 - DEAD_ZONE), 0)).toFixed(3));
    knob.style.translate = way.map((it) => `${(it / far) * share * REACH}px`).join(" ");
    sendSoon();
  };
  const arrows = new Set(), along = (less, more) => arrows.has(more) - arrows.has(less);
  zone.onkeydown = zone.onkeyup = ({ key, type }) => {
    if (!key.startsWith("Arrow")) return;
    type === "keydown" ? arrows.add(key) : arrows.delete(key);
    sticks[zone.id] = [along("ArrowLeft", "ArrowRight"), along("ArrowUp", "ArrowDown")];
    arrows.size || zone.letGo();
    send();
  };
  zone.onblur = () => arrows.size && (zone.letGo(), send());
  zone.letGo = () => {
    arrows.clear();
    finger = null;
    delete sticks[zone.id];
    zone.classList.remove("down");
    base.style.cssText = knob.style.cssText = "";
  };
  zone.onpointerup = zone.onpointercancel = ({ pointerId }) => pointerId === finger && (zone.letGo(), send());
}

function letGoOfAll() {
  fingers.clear();
  for (const id of ["left", "right"]) byId(id).letGo();
  for (const button of document.querySelectorAll("button.down")) button.classList.remove("down");
  send();
}

function showControls(controls) {
  letGoOfAll();
  const labels = Object.fromEntries(controls.sticks);
  for (const id of ["left", "right"]) {
    byId(id).hidden = !(id in labels);
    byId(id).lastChild.textContent = labels[id] ?? "";
    byId(id).ariaLabel = _("{action}. Use the arrow keys.", { action: labels[id] });
  }
  const button = ([name, words]) => asButton(make("button", { "aria-label": words }, words, make("small", {}, name.toUpperCase())), name);
  byId("buttons").replaceChildren(...controls.buttons.map(button));
}

function show(changes, { seat, title, colour, note, paused }) {
  if (changes.controls) showControls(changes.controls);
  document.body.style.setProperty("--seat", colour);
  setText(byId("seat"), seat);
  setText(byId("title"), title);
  setText(byId("pause"), paused ? _("Carry on") : _("Pause"));
  setText(byId("note"), note || (paused ? _("Paused. Choose on the big screen to go on.") : ""));
  byId("note").hidden = !byId("note").textContent;
}

function cover(words, mayRetry = false) {
  byId("cover").hidden = !words;
  for (const part of document.querySelectorAll("header, main")) part.inert = Boolean(words);
  byId("again").hidden = !mayRetry;
  setText(byId("why"), words);
}

async function ownKey() {
  const kept = onDevice.get("phone");
  const known = kept && (await call("/api/join", kept).catch((error) => (error.reason === "key" ? null : Promise.reject(error))));
  const { key } = known || (await call("/api/join", location.hash.slice(1)));
  onDevice.set("phone", key);
  return key;
}

for (const id of ["left", "right"]) asStick(byId(id));
asButton(byId("pause"), "pause");
byId("again").onclick = onhashchange = () => location.reload();
oncontextmenu = (event) => event.preventDefault();
onblur = document.onvisibilitychange = letGoOfAll;
try {
  live = new Live("/live/phone", await ownKey(), {
    change: show,
    connection: (connected) => (cover(connected ? "" : _("Reconnecting…")), letGoOfAll()),
    end: (why) => cover(why === "replaced" ? _("This seat is open in another tab.") : _("This phone has left the game."), true),
  });
} catch (error) {
  cover(error.message, true);
}
