// The teacher's page: the class, the lesson, the way in and the marks.

import { Live } from "./live.js";
import { _ } from "./messages.js";
import { byId, make, setText, toast } from "./page.js";
import { showDrawings } from "./teacher_drawings.js";
import { ask, button, key, order, showEach, showSheet, telling } from "./teacher_parts.js";
import { showPupils } from "./teacher_pupils.js";

const NEW_CLASS = "/", MARKING_SECONDS = 600;
const switches = [...document.querySelectorAll("[data-switch]")];

const live = new Live("/live/teacher", key, {
  change(changes, state) {
    if (!state.classes) return;
    byId("page").hidden = false;
    if (changes.wayIn) showWayIn(changes.wayIn);
    if (changes.classes || changes.lesson) showChoices(state);
    if (changes.switches || "camera" in changes) showSwitches(state);
    showPupils(state);
    showDrawings(state);
  },
  connection: (connected) => (byId("offline").hidden = connected),
  end: () => (byId("no-key").hidden = false),
});

function offer(select, options, chosen) {
  showEach(select, options, ([value, words]) => make("option", { value }, words));
  select.value = chosen;
}

function showWayIn({ address, code, qr, advice, addresses }) {
  setText(byId("address"), address);
  setText(byId("code"), code);
  setText(byId("advice"), advice);
  byId("qr").src = qr;
  byId("advice").hidden = !advice;
  byId("other-address").hidden = addresses.length < 2;
  offer(byId("addresses"), addresses.map((it) => [it, it]), addresses[0]);
}

function showChoices({ classes, lesson }) {
  const others = [...classes.all.map((it) => [it, it]), [NEW_CLASS, _("A new class…")]];
  offer(byId("class"), classes.all.length ? others : [[classes.open, classes.open]], classes.open);
  offer(byId("lesson"), lesson.all, lesson.open);
  byId("folder").textContent = classes.folder;
}

function showSwitches({ switches: on, camera }) {
  for (const box of switches) box.checked = on[box.dataset.switch];
  byId("main-column").classList.toggle("drawing-time", on.drawing_time);
  byId("freeze").setAttribute("aria-pressed", on.frozen);
  byId("freeze").textContent = on.frozen ? _("Unfreeze the screens") : _("Freeze all screens");
  byId("camera").checked = Boolean(camera);
  byId("camera-hint").hidden = !camera;
  setText(byId("camera-hint"), camera ? (camera.on ? `${_("Camera on.")} ` : "") + camera.hint : "");
}

function chooseClass() {
  const text = byId("class").value, field = make("input", { type: "text", maxLength: 40, placeholder: "7B" });
  showChoices(live.state);
  if (text !== NEW_CLASS) return order("open_class", { text });
  const words = _("Each class has its own pupils, code and folder. Anyone who has joined this one is signed out.");
  ask({ title: _("Name the new class"), words, yes: _("Open it"), field }, (text) => order("open_class", { text }));
}

async function downloadMarks() {
  byId("marks").disabled = true;
  toast(_("Marking everyone's work…"), MARKING_SECONDS);
  try {
    const { name, csv } = await order("marks", {}, MARKING_SECONDS);
    const file = new Blob(["\ufeff", csv], { type: "text/csv" }); // Excel needs the mark
    make("a", { href: URL.createObjectURL(file), download: name }).click();
    toast(_("The marks are in your downloads, as {name}", { name }));
  } finally {
    byId("marks").disabled = false;
  }
}

async function showNotes() {
  const { notes, page } = await order("notes"), title = byId("lesson").selectedOptions[0].text;
  const forPupils = () => showSheet(title, make("div", { innerHTML: page }));
  showSheet(title, make("p", {}, button(_("See the pupils' page"), forPupils)), make("div", { innerHTML: notes })); // ours, or the teacher's own
}

async function showPins() {
  const slips = (await order("pins")).map(([name, pin]) => make("p", {}, make("bdi", {}, name), make("b", {}, pin)));
  showSheet(_("PINs, to cut up and hand out"), make("p", {}, _("From now on, each of these pupils needs their PIN to join.")), make("div", { className: "slips" }, ...slips));
}

async function showTablet() {
  const { qr } = await order("tablet");
  const warning = make("p", {}, _("Scan this. Anyone who does becomes the teacher, so keep it off the projector."));
  const change = button(_("Someone saw it: sign out every other device"), async () => (location.hash = (await order("new_key")).key));
  showSheet(_("This page on a tablet"), warning, make("img", { src: qr, alt: _("A QR code") }), make("p", {}, change));
}

function pasteList() {
  const words = _("Put one name on each line, or copy the name columns from a spreadsheet. Pupils then pick their name, and nobody else can join.");
  ask({ title: _("Paste your class list"), words, yes: _("Add these pupils"), field: make("textarea", { spellcheck: false }) }, (text) => order("add_names", { text }));
}

for (const box of switches) box.onchange = telling(() => order("switch", { switch: box.dataset.switch, on: box.checked }));
byId("freeze").onclick = telling(() => order("switch", { switch: "frozen", on: !live.state.switches.frozen }));
byId("camera").onchange = telling(() => order("camera", { on: byId("camera").checked }));
byId("class").onchange = telling(chooseClass);
byId("lesson").onchange = telling(() => order("teach", { text: byId("lesson").value }));
byId("addresses").onchange = telling(() => order("show_address", { text: byId("addresses").value }));
byId("new-code").onclick = telling(() => order("new_code"));
byId("marks").onclick = telling(downloadMarks);
byId("show-notes").onclick = telling(showNotes);
byId("show-pins").onclick = telling(showPins);
byId("tablet").onclick = telling(showTablet);
byId("paste").onclick = pasteList;
byId("demonstrate").onclick = () => open(`/#${key}`, "_blank");
byId("lab").onclick = () => open(`/lab#${key}`, "_blank");
byId("print").onclick = () => print();
