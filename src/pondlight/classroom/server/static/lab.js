// The lab's page: pick a question, predict, wait for a turn, and see the two conditions.

import { chart, watch } from "./lab_pictures.js";
import { call } from "./live.js";
import { _ } from "./messages.js";
import { byId, inTab, make, pause, setText, toast } from "./page.js";

const STEPS = ["picking", "planning", "running", "results"];

// The teacher's key comes in the link, and must not stay in sight.
if (location.hash) inTab.set("own", location.hash.slice(1));
history.replaceState(null, "", "/lab");
const key = inTab.get("own") ?? inTab.get("key") ?? "";
const ask = (what, body = {}, seconds = 20) => call(`/api/lab/${what}`, key, body, seconds);
const telling = (act) => (event) => Promise.resolve(act(event)).catch((error) => toast(error.message, 12));
const button = (words, act, className = "") => make("button", { className, onclick: telling(act) }, words);
let about, plan, step;

function show(name) {
  if (step === name) return;
  step = name;
  for (const it of STEPS) byId(it).hidden = it !== name;
  byId(name).querySelector("h2").focus();
}

const linkTo = (text, type) => URL.createObjectURL(new Blob([text], { type }));

// The tab is opened first, since a browser allows that only straight after a click.
async function openPage(what, body) {
  const tab = open("", "_blank");
  try {
    (tab ?? window).location = linkTo((await ask(what, body)).text, "text/html");
  } catch (error) {
    tab?.close();
    throw error;
  }
}

async function pick() {
  show("picking");
  const rows = await ask("finished");
  byId("finished-title").hidden = !rows.length;
  setText(byId("finished-title"), about.teacher ? _("The class's experiments") : _("My experiments"));
  const words = ({ name, number, question }) => `${name && `${name}: `}${number}. ${question}`;
  byId("finished").replaceChildren(...rows.map((it) => button(words(it), () => showResults(it.whose, it.number))));
}

function questionCard({ question, story, plan: chosen }) {
  const { investigation } = chosen;
  const buttons = [
    button(_("Choose this"), () => begin(chosen, story), "main"),
    investigation && button(_("Worksheet"), () => openPage("sheet", { investigation })),
    investigation && about.teacher && button(_("Teacher's notes"), () => openPage("sheet", { investigation, notes: true })),
  ];
  const parts = [make("h3", {}, question), make("p", { className: "muted" }, story), make("div", { className: "row" }, ...buttons)];
  return make("div", { className: "card" }, ...parts);
}

async function begin(chosen, story) {
  plan = { ...chosen };
  setText(byId("story"), plan.investigation ? story : "");
  byId("reason").value = "";
  for (const it of document.querySelectorAll(".own")) it.hidden = Boolean(plan.investigation);
  await showPlan();
  show("planning");
}

async function showPlan() {
  const asked = plan, choices = await ask("choices", plan), { repeats, years } = about.limits;
  if (asked !== plan) return;
  plan.measure = choices.measure;
  const offered = { a: about.species, b: about.species, change: choices.changes, measure: choices.measures };
  for (const [part, options] of Object.entries(offered)) {
    byId(part).replaceChildren(...Object.entries(options).map(([value, words]) => make("option", { value }, words)));
    byId(part).value = plan[part];
  }
  const [first, second] = choices.labels;
  setText(byId("question"), choices.question);
  setText(byId("warnings"), choices.warnings.join(" "));
  setText(byId("design"), _("The tank will run for {years} years, {repeats} times with {first} and {repeats} times with {second}.", { years, repeats, first, second }));
  const radio = ([value, words]) =>
    make("label", { className: "check" }, make("input", { type: "radio", name: "expected", value, required: true }), words);
  byId("predictions").replaceChildren(...Object.entries(choices.predictions).map(radio));
}

async function showResults(whose, number) {
  const summary = await ask("summary", { whose, number }), which = { whose, number };
  const top = Math.ceil(Math.max(1, ...summary.sides.flatMap((it) => [...it.a, ...it.b].map((run) => Math.max(...run)))) / 50) * 50;
  setText(byId("asked"), summary.question);
  setText(byId("reasons"), summary.reasons.join(" "));
  byId("findings").replaceChildren(...summary.findings.map((it) => make("p", {}, it)));
  const card = (side) => {
    const film = (run) => (year) => ask("film", { ...which, run: side.first_run + run, year }, 240);
    const buttons = side.a.map((counts, run) =>
      button(_("Run {number}", { number: run + 1 }), () => watch(_("{label}, run {number}", { label: side.label, number: run + 1 }), summary, film(run)), "small"));
    const watching = make("div", { className: "row" }, make("span", { className: "muted" }, _("Watch")), ...buttons);
    return make("div", { className: "card" }, make("h3", {}, side.label), make("p", {}, side.result), chart(side, summary, top), watching);
  };
  byId("sides").replaceChildren(...summary.sides.map(card));
  const save = (file, ending, type) => telling(async () => {
    const download = `${_("Experiment {number}", { number })} ${file === "report" ? _("report") : _("table")}.${ending}`;
    make("a", { href: linkTo((await ask("file", { ...which, file })).text, type), download }).click();
    toast(_("It is in your downloads, as {name}", { name: download }));
  });
  byId("open-report").onclick = telling(() => openPage("file", which));
  byId("save-report").onclick = save("report", "html", "text/html");
  byId("save-table").onclick = save("table", "csv", "text/csv");
  show("results");
}

function showTurn({ ahead, share }) {
  const size = 2 * about.limits.repeats, done = Math.round(share * size);
  const waiting = ahead === 1 ? _("One experiment is ahead of yours.") : _("{ahead} experiments are ahead of yours.", { ahead });
  setText(byId("turn"), ahead ? waiting : done < size ? _("{done} of {size} runs are done.", { done, size }) : _("Writing your report."));
  byId("bar").value = share;
  show("running");
}

async function follow() {
  const wasRunning = step === "running", state = await ask("state");
  byId("frozen").hidden = !state.frozen;
  if (state.frozen) byId("watching").close();
  if ("ahead" in state) showTurn(state);
  else if (wasRunning && state.done) await showResults("", state.done);
  else if (wasRunning) {
    if (state.problem) toast(state.problem, 12);
    await pick();
  }
}

for (const part of ["a", "b", "change", "measure"]) {
  byId(part).onchange = telling(() => {
    const { value } = byId(part), other = { a: "b", b: "a" }[part];
    const swapped = other && plan[other] === value ? { [other]: plan[part] } : {};
    plan = { ...plan, ...swapped, [part]: value };
    return showPlan();
  });
}
byId("planning").onsubmit = telling(async (event) => {
  event.preventDefault();
  await ask("start", { ...plan, expected: new FormData(event.target).get("expected"), reason: byId("reason").value });
  showTurn({ ahead: 0, share: 0 });
});
byId("stop").onclick = telling(() => ask("stop"));
byId("cancel").onclick = byId("done").onclick = telling(pick);

async function enter() {
  about = await ask("about");
  const own = { question: _("A question of my own"), story: _("Choose two species, one thing to change, and what to measure."), plan: about.own };
  byId("questions").replaceChildren(...[...about.investigations, own].map(questionCard));
  byId("back").hidden = about.teacher;
  setText(byId("limits"), _("Experiments take turns on the teacher's computer. You can run one at a time, and keep {kept}.", about.limits));
  await pick();
}

for (;;) {
  try {
    if (!about) await enter();
    await follow();
  } catch (error) {
    if (error.reason === "key") location.replace("/");
    else toast(error.message, 2);
  }
  await pause(step === "running" ? 0.5 : 1.5);
}
