// The teacher's list of pupils, with the names that wait for approval.

import { showCode } from "./highlight.js";
import { _, parts } from "./messages.js";
import { byId, make, setText } from "./page.js";
import { ask, button, order, showEach, telling } from "./teacher_parts.js";

const LONG_STUCK = 120, IDLE = 300; // seconds

function duration(seconds) {
  return seconds < 60 ? `${Math.max(Math.floor(seconds / 10) * 10, 0)} s` : `${Math.floor(seconds / 60)} min`;
}

function stuckOn(pupil, now) {
  const { mistake, here } = pupil;
  if (pupil.problem) return { words: pupil.problem };
  if (mistake) {
    const words = mistake.line ? _("Line {line}: {words}", mistake) : mistake.words, seconds = now - mistake.since;
    return here ? { words, time: duration(seconds), long: seconds >= LONG_STUCK } : { words };
  }
  const idle = here && pupil.met.includes(false) && now - pupil.progressAt >= IDLE;
  return idle ? { words: _("No new goal"), time: duration(now - pupil.progressAt) } : { words: "" };
}

function cell([kind, it], pupil, goals) {
  if (kind === "who") {
    const notes = [it.fish !== "Nobody" && it.fish, !it.here && (it.started ? _("away") : _("not joined")), it.elsewhere].filter(Boolean);
    const name = make("button", { dir: "auto", onclick: telling(() => openPupil(pupil())) }, it.name);
    return make("th", { className: kind, scope: "row" }, name, make("small", {}, notes.join(" · ")));
  }
  if (kind === "ticks") {
    const tick = (met, at) => make("span", { className: met ? "met" : "", title: it.elsewhere || goals()[at] }, met ? "✓" : `${at + 1}`);
    return make("td", { className: kind }, ...it.met.map(tick));
  }
  if (kind === "stuck") {
    return make("td", { className: kind }, it.time && make("time", { className: it.long ? "long" : "" }, it.time), it.words);
  }
  const spotlight = button(_("Spotlight"), () => (it.lit ? order("spotlight", { on: false }) : openPupil(pupil())));
  const hide = button(_("Hide"), () => order("hide", { id: pupil().id, on: !it.hidden }));
  spotlight.disabled = !it.canShow;
  spotlight.setAttribute("aria-pressed", it.lit);
  hide.setAttribute("aria-pressed", it.hidden);
  return make("td", { className: kind }, spotlight, hide);
}

export function showPupils(state) {
  const { pupils, lesson, now } = state, body = byId("pupils");
  byId("nobody").hidden = pupils.length > 0;
  byId("table").hidden = byId("goals").hidden = byId("show-pins").hidden = !pupils.length;
  byId("end-spotlight").hidden = !pupils.some((it) => it.lit);
  setText(byId("count"), pupils.length ? _("{here} of {total} here", { here: pupils.filter((it) => it.here).length, total: pupils.length }) : "");
  const counts = lesson.goals.map((goal, at) => [at + 1, goal, pupils.filter((it) => !it.elsewhere && it.met[at]).length]);
  showEach(byId("goals"), counts, ([number, goal, count]) => make("li", {}, make("b", {}, `${number}. ${goal}`), " ", _("{count} done", { count })));
  showEach(body, pupils.map((it) => it.id), () => make("tr"));
  pupils.forEach((pupil, at) => {
    const row = Object.assign(body.children[at], { pupil, className: pupil.here ? "" : "away" });
    const { name, fish, here, started, elsewhere, met, lit, hidden, canShow } = pupil;
    const cells = { who: { name, fish, here, started, elsewhere }, ticks: { met, elsewhere, lesson: lesson.open }, stuck: stuckOn(pupil, now), actions: { lit, hidden, canShow } };
    showEach(row, Object.entries(cells), (it) => cell(it, () => row.pupil, () => state.lesson.goals));
  });
  showNames(pupils);
  showEach(byId("asking"), state.asking, ({ name, number }) => {
    const answer = (on) => () => order("let_in", { id: `${number}`, on });
    const asks = _("{name} has no PIN, and asks to be let in. Check that their screen shows {number}.");
    const words = make("span", {}, ...parts(asks, { name: make("b", { dir: "auto" }, name), number: make("b", {}, `${number}`) }));
    return make("div", { className: "notice row" }, words, button(_("Let in"), answer(true), "main small push"), button(_("Refuse"), answer(false)));
  });
}

function showNames(pupils) {
  const shown = pupils.filter((it) => !it.hidden);
  const names = [
    ...shown.filter((it) => !it.listed).map(({ id, name }) => ["approve_pupil", { id }, name]),
    ...shown.filter((it) => it.fishWaits).map(({ fish, name }) => ["approve_fish", { text: fish }, _("{fish} ({name}'s fish)", { fish, name })]),
  ];
  byId("to-approve").hidden = !names.length;
  showEach(byId("names"), names, ([command, fields, words]) => {
    const refuse = button("✗", () => order(command === "approve_fish" ? "refuse_fish" : "hide", fields));
    refuse.ariaLabel = refuse.title = _("Refuse {name}", { name: words });
    return make("span", { since: performance.now() }, button(`✓ ${words}`, () => order(command, fields)), refuse);
  });
}

async function openPupil(pupil) {
  const { id, name, mistake } = pupil, { text, swimming, pin } = await order("work", { id }), dialog = byId("pupil");
  const closing = (command, fields) => order(command, { id, ...fields }).then(() => dialog.close());
  byId("pupil-name").textContent = name;
  byId("pupil-about").textContent = text === null ? _("They have not started this lesson.") : mistake?.words ?? "";
  showCode(byId("pupil-code"), text ?? "", mistake?.line);
  byId("spotlight").disabled = !swimming;
  // Nothing goes on the projector until the teacher has scrolled past all of it.
  const code = byId("pupil-code").parentNode;
  let seen = swimming === text;
  const atEnd = () => code.scrollTop + code.clientHeight >= code.scrollHeight - 12;
  code.onscroll = () => {
    byId("spotlight").textContent = swimming && !seen ? _("See the last version that worked") : atEnd() ? _("Show this on the projector") : _("Read on, before you show it");
  };
  byId("spotlight").onclick = telling(async () => {
    if (seen && atEnd()) return closing("spotlight", { text: swimming });
    if (!seen) {
      showCode(byId("pupil-code"), swimming);
      byId("pupil-about").textContent = _("This is the last version that worked.");
    }
    code.scrollTop = seen ? code.scrollTop + code.clientHeight - 46 : 0;
    seen = true;
    code.onscroll();
  });
  byId("pin").textContent = _("Show PIN");
  byId("pin").onclick = () => (byId("pin").textContent = _("PIN {pin}", { pin }));
  byId("new-pin").onclick = () =>
    ask({ title: _("Give {name} a new PIN?", { name }), words: _("Every computer that has their work open is signed out."), yes: _("New PIN") }, async () => {
      await order("new_pin", { id });
      await openPupil(pupil);
      byId("pin").click();
    });
  byId("rename").onclick = () =>
    ask({ title: _("Rename this pupil"), words: _("Their folder is renamed too."), yes: _("Rename"), field: make("input", { type: "text", value: name }) }, (text) => closing("rename", { text }));
  byId("remove").onclick = () =>
    ask({ title: _("Remove {name}?", { name }), words: _("They are signed out. Their folder stays, with their work in it."), yes: _("Remove") }, () => closing("remove"));
  if (!dialog.open) dialog.showModal();
  code.scrollTop = 0;
  code.onscroll();
}

byId("end-spotlight").onclick = telling(() => order("spotlight", { on: false }));
// A name that changed just as the teacher clicked has not been read.
byId("approve-names").onclick = () => [...byId("names").children].filter((it) => performance.now() - it.since > 700).forEach((it) => it.firstChild.click());
