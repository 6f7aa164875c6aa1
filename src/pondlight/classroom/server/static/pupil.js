// The pupil's page: it joins the class, and connects the editor, the tank and the goals.

import { Editor } from "./editor.js";
import { showCode } from "./highlight.js";
import { forget, join } from "./join.js";
import { call, Live } from "./live.js";
import { _, locale } from "./messages.js";
import { byId, inTab, make, pause, setText, toast } from "./page.js";
import { Saver } from "./saving.js";
import { Tank } from "./tank.js";

const THINKING_MS = 3000; // a line that was being typed this recently is not yet a mistake
const SYMBOLS = '" = ( ) : _ . , + - / * < > [ ] #'.split(" ");

const about = await join();
const { key } = about;
let file = null, lesson = null, saver = null, typedAt = -Infinity, verdictTimer, shownMistake;

const editor = new Editor(byId("editor"), (text) => {
  typedAt = performance.now();
  saver.typed(file, text);
});
const tank = new Tank(byId("tank"), key, (touch) => live.send({ ...touch, visible: !document.hidden }));
const live = new Live("/live/pupil", key, { change, connection, end });
byId("work").hidden = false;
byId("draw").hidden = byId("lab").hidden = byId("me").hidden = Boolean(about.alone);

function change(changes, state) {
  if (changes.me) showMe(changes.me);
  if (changes.frame) tank.take(state);
  if ("frozen" in changes) freeze(changes.frozen);
  if (changes.drawingTime) Promise.resolve(saver?.send()).then(() => location.assign("/draw"));
  if (changes.printed) {
    byId("printed-card").hidden = !changes.printed.length;
    byId("printed").textContent = changes.printed.join("\n");
  }
  if (saver && state.file && (changes.file || changes.me)) showFile(state.file);
  if (state.file && state.lessons && (changes.file || changes.lessons)) showLessons(state);
  if (["mistake", "met", "checking", "problem"].some((it) => it in changes)) showVerdict();
}

function connection(connected) {
  if (connected) {
    saver?.send();
    tank.touch();
  }
  tank.connected = connected;
  showSaved();
}

function end(why) {
  if (why === "key" && !about.alone) {
    inTab.remove("key");
    location.reload();
    return;
  }
  if (why === "key") inTab.remove("own");
  byId("work").inert = true;
  byId("ended").hidden = false;
  byId("ended-why").textContent = why === "key" ? _("This page is from an earlier lesson") : _("Your work is open in another tab");
  byId("ended-cure").textContent = why === "key" ? _("Click on Pondlight's window, and press E.") : _("Reload this page to use it here.");
}

function showMe(me) {
  byId("me").textContent = byId("account-name").textContent = me.name;
  byId("my-pin").textContent = me.pin;
  saver ??= new Saver(key, me.id, {
    change: () => (showSaved(), showVerdict()),
    clash(name, text) {
      if (name === file) editor.load(text);
      toast(_("Your file was changed on another computer, so this is that one. What you typed here is under Earlier."), 15);
    },
  });
}

function freeze(frozen) {
  const thawed = !frozen && byId("work").inert;
  byId("frozen").hidden = !frozen;
  byId("work").inert = frozen;
  if (frozen) {
    document.activeElement.blur();
    document.querySelector("dialog[open]")?.close();
  }
  if (thawed) editor.area.focus({ preventScroll: true });
}

function showFile({ name, text, typist }) {
  const isNew = name !== file || editor.area.readOnly, unsaved = saver.unsaved(name);
  if (name !== file) {
    saver.send();
    editor.markLine(null);
    loadLesson((file = name));
  }
  if (unsaved === undefined && (isNew || typist !== saver.typist)) {
    saver.loaded(name, text);
    editor.load(text);
  } else if (isNew) editor.load(unsaved);
  showSaved();
}

async function loadLesson(name) {
  lesson = null;
  while (name === file && !lesson) {
    const found = await call("/api/lesson", key, { file: name }).catch(() => pause(1));
    if (!found || name !== file) continue;
    lesson = found;
    document.title = byId("heading").textContent = lesson.heading;
    byId("lesson").innerHTML = lesson.html; // ours, or the teacher's
    byId("lesson").scrollTop = 0;
    byId("litter").hidden = !lesson.litter;
    byId("goals-card").hidden = !lesson.goals.length;
    byId("goals").replaceChildren(...lesson.goals.map(([, words]) => make("li", {}, words, make("span", { className: "unseen" }))));
    showGoals(live.state);
    showVerdict();
  }
}

function showLessons({ lessons, file: { name } }) {
  const several = Object.keys(lessons).length > 1, choice = byId("lessons");
  choice.hidden = !several;
  byId("heading").classList.toggle("unseen", several);
  if (choice.shown !== (choice.shown = JSON.stringify(lessons))) {
    choice.replaceChildren(...Object.entries(lessons).map(([value, title]) => make("option", { value }, title)));
  }
  choice.value = name;
}

function showSaved() {
  const waiting = saver?.unsaved(file) !== undefined, offline = !live.connected || saver?.trouble === "offline";
  const failed = waiting && saver.trouble && !offline;
  setText(byId("saved"), !waiting ? _("Saved") : failed ? _("Not saved") : offline ? _("Kept on this device") : _("Saving…"));
  byId("saved").classList.toggle("error", Boolean(failed));
}

// Show the mistake and the goals, once they are about what is in the editor now.
function showVerdict() {
  const { state } = live, waiting = saver?.unsaved(file) !== undefined;
  const problem = state.problem || (waiting && saver.trouble !== "offline" && saver.trouble);
  clearTimeout(verdictTimer);
  if (problem) return showMistake({ words: problem }, _("Tell your teacher if this does not go away."));
  if (waiting || state.checking) return;
  const thinking = typedAt + THINKING_MS - performance.now();
  if (state.mistake && thinking > 0 && state.mistake.line >= editor.line && !shownMistake) {
    verdictTimer = setTimeout(showVerdict, thinking);
    return;
  }
  editor.markLine(state.mistake?.line);
  const comfort = state.mistake?.hint ? _("Your code runs, but perhaps not as you meant.") : _("Until you fix it, the last version that worked swims on.");
  showMistake(state.mistake, comfort);
  showGoals(state);
}

function showMistake(mistake, comfort) {
  if (shownMistake === (shownMistake = mistake ? JSON.stringify(mistake) : "")) return;
  const { line, words } = mistake ?? {};
  const jump = line && make("button", { className: "small", onclick: () => editor.goToLine(line) }, _("Line {line}", { line }));
  byId("mistake").replaceChildren(...(mistake ? [jump, words, make("small", {}, comfort)].filter(Boolean) : []));
  if (document.activeElement === editor.area) editor.lines.children[editor.line - 1]?.scrollIntoView({ block: "nearest" });
}

function showGoals({ met = [], mistake }) {
  if (!lesson) return;
  const items = [...byId("goals").children], ticked = lesson.goals.map(([goal]) => met.includes(goal));
  if (items.some((item, at) => ticked[at] && !item.classList.contains("met"))) tank.celebrate();
  items.forEach((item, at) => {
    item.classList.toggle("met", ticked[at]);
    item.lastChild.textContent = ticked[at] ? ` ${_("(done)")}` : "";
  });
  const done = !ticked.includes(false) && !mistake;
  byId("goals-card").classList.toggle("done", done);
  setText(byId("goals-title"), done ? _("All done. Well swum!") : _("Goals"));
  setText(byId("score"), _("{met} of {total}", { met: ticked.filter(Boolean).length, total: ticked.length }));
}

function saveNow() {
  typedAt = -Infinity;
  if (saver?.unsaved(file) === undefined) showVerdict();
  saver?.send();
}

async function showVersions() {
  await saver.send();
  const versions = await call("/api/versions", key, { file });
  const dated = { weekday: "long", day: "numeric", month: "short", hour: "numeric", minute: "2-digit", second: "2-digit" };
  const titles = versions.map(({ at }) => new Date(1000 * at).toLocaleString(locale, dated));
  const texts = [...versions.map((it) => it.text), lesson.starter], choice = byId("version");
  choice.replaceChildren(...[...titles, _("The start of the lesson")].map((it) => make("option", {}, it)));
  choice.onchange = () => showCode(byId("version-text"), texts[choice.selectedIndex]);
  choice.onchange();
  byId("restore").onclick = () => {
    byId("versions").close();
    editor.replaceAll(texts[choice.selectedIndex]);
    saveNow();
  };
  byId("versions").showModal();
}

async function signOut() {
  await saver.send();
  await call("/api/leave", key);
  forget(about);
  location.reload();
}

const telling = (act) => () => act().catch((error) => toast(error.message));
const keepsFocus = (event) => event.preventDefault();
byId("save").onclick = saveNow;
byId("undo").onclick = () => editor.history("undo");
byId("redo").onclick = () => editor.history("redo");
byId("show-versions").onclick = telling(showVersions);
byId("again").onclick = () => tank.touch("again");
byId("litter").onclick = () => tank.litterOverFish();
byId("me").onclick = () => byId("account").showModal();
byId("account").onclose = () => (byId("account").querySelector("details").open = false);
byId("sign-out").onclick = telling(signOut);
byId("lessons").onchange = telling(() => call("/api/turn-to", key, { file: byId("lessons").value }));
byId("bigger").onclick = () => byId("bigger").setAttribute("aria-pressed", byId("work").classList.toggle("bigger"));
byId("symbols").append(
  make("button", { className: "small", "aria-label": _("Indent"), onclick: () => editor.indent() }, _("Tab")),
  ...SYMBOLS.map((it) => make("button", { className: "small", onclick: () => editor.insert(it) }, it)),
);
for (const bar of byId("coding").querySelectorAll(".bar")) bar.onmousedown = keepsFocus;
addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && !event.altKey && (event.key.toLowerCase() === "s" || event.key === "Enter")) {
    event.preventDefault();
    saveNow();
  }
});
document.addEventListener("visibilitychange", () => {
  saver?.send();
  tank.touch();
});
