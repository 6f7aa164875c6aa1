// The drawings that wait for approval, and those that are in the tank.

import { _ } from "./messages.js";
import { byId, make, setText, toast } from "./page.js";
import { ask, button, telling } from "./staff_link.js";

const SETTLE_MS = 700, UNDO_SECONDS = 20;
const source = (png) => `data:image/png;base64,${png}`;
const dealtWith = new Set(); // so that a list that was already on its way brings none back
let newest = [], browsing = null, settling;

// When cards move, another is suddenly under the finger, and a double tap must not reach it.
function settle() {
  byId("drawings").classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => byId("drawings").classList.remove("settling"), SETTLE_MS);
}

// A card that a colleague has dealt with leaves a gap, or the next would slide under this finger.
function leaveGap(card) {
  card.style.height = `${card.offsetHeight}px`;
  card.className = "card gap";
  card.replaceChildren(make("p", {}, _("Someone else has dealt with this one.")), button(_("Clear"), closeGaps));
}

function closeGaps() {
  for (const gap of document.querySelectorAll(".gap")) settle(gap.remove());
}

function showCards(place, ids, makeCard, leavesGaps = false) {
  const wanted = ids.map(String).filter((id) => !dealtWith.has(id));
  const cards = new Map([...place.querySelectorAll(".drawing")].map((it) => [it.dataset.id, it]));
  for (const [id, card] of cards) {
    if (wanted.includes(id) || card.busy) continue;
    leavesGaps && card.offsetHeight ? leaveGap(card) : settle(card.remove());
  }
  if (leavesGaps && !wanted.length) closeGaps();
  let next = null;
  for (const id of wanted.reverse()) {
    const card = cards.get(id) ?? place.insertBefore(makeCard(id), next);
    if (!cards.has(id) && next) settle();
    (next = card).dataset.id = id;
  }
}

// Ask for something that takes this card away.
async function dealWith(card, what, fields) {
  card.busy = true;
  try {
    await ask(what, { id: card.dataset.id, ...fields });
    dealtWith.add(card.dataset.id);
    settle(card.remove());
    closeGaps();
  } finally {
    card.busy = false;
  }
}

async function remove(card) {
  const { id } = card.dataset;
  await dealWith(card, "remove");
  toast(_("Removed."), UNDO_SECONDS);
  byId("toast").append(button(_("Undo"), () => ask("undo", { id }).then(() => toast(_("It is back among those that are waiting.")))));
}

const nameOf = ({ name, signature }) =>
  name ? make("bdi", {}, name) : signature ? make("img", { className: "signature", alt: _("The name that they wrote"), src: source(signature) }) : make("i", { className: "muted" }, _("No name"));

function waitingCard(id) {
  let edited = false;
  const fish = make("img", { className: "fish", alt: _("The drawing") }), shown = make("p", { className: "artist" });
  const artist = make("input", { type: "text", maxLength: 30, placeholder: _("Another name"), "aria-label": _("Another name"), autocomplete: "off" });
  const approve = button(_("Approve"), () => dealWith(card, "approve", { text: artist.value, on: edited }), "main");
  const fetchPicture = async () => {
    const found = await ask("picture", { id });
    fish.src = source(found.png);
    if (!edited) shown.replaceChildren(nameOf(found));
    approve.disabled = false;
  };
  artist.oninput = () => {
    edited = true;
    shown.replaceChildren(nameOf({ name: artist.value.trim() }));
  };
  // At once, so that a colleague's Approve cannot bring the name back.
  const dropName = () => artist.oninput((artist.value = "")) ?? ask("rename", { id, text: "" });
  const move = (label, how) => button(label, () => ask("move", { id, move: how }).then(fetchPicture), "small");
  const card = make(
    "div",
    { className: "card drawing" },
    fish,
    make("div", { className: "row" }, shown, button(_("Hide name"), dropName, "small")),
    make("div", { className: "row" }, artist, move(_("Turn"), "turn"), move(_("Flip"), "flip")),
    make("div", { className: "row" }, button(_("Remove"), () => remove(card)), approve),
  );
  approve.disabled = true; // until it can be seen
  fetchPicture().catch((error) => (fish.alt = error.message));
  return card;
}

function keptCard(id) {
  const fish = make("img", { className: "fish", alt: _("Drawing {number}", { number: id }) }), artist = make("p", { className: "artist" });
  const about = make("small", {}, _("No. {number}", { number: id }));
  const bringBack = () => ask("bring-back", { number: Number(id) }).then(() => toast(_("It will swim in as soon as the show has room.")));
  const card = make("div", { className: "card drawing" }, fish, artist, about, make("div", { className: "row" }, button(_("Remove"), () => remove(card)), button(_("Swim in"), bringBack)));
  ask("picture", { id }).then(
    (found) => {
      fish.src = source(found.png);
      artist.append(nameOf(found));
      about.append(`, ${found.added.slice(0, 10)}`);
    },
    (error) => (fish.alt = error.message),
  );
  return card;
}

// Show these in place of the newest, or with null go back to those.
function browse(numbers, words = "") {
  if (numbers !== browsing) byId("kept").replaceChildren();
  browsing = numbers;
  showCards(byId("kept"), browsing ?? newest, keptCard);
  setText(byId("found"), words || (browsing || newest.length ? "" : _("There are none yet.")));
  byId("newest").hidden = !browsing;
  byId("older").hidden = Boolean(words) || (browsing ?? newest).length < 12;
}

export function showDrawings(changes, { waiting = [], waitingCount = 0, kept = [], keepDays, scanNotes, visitorCode }) {
  showCards(byId("waiting"), waiting, waitingCard, true);
  byId("waiting-count").hidden = !waitingCount;
  setText(byId("waiting-count"), `${waitingCount}`);
  setText(byId("waiting-title"), waitingCount ? _("Waiting for you: {count}", { count: waitingCount }) : _("No drawing is waiting"));
  newest = kept;
  if (!browsing) browse(null);
  setText(byId("retention"), keepDays ? _("Visitors' drawings are deleted after {days} days.", { days: keepDays }) : _("Drawings are kept until you remove them."));
  if (changes.scanNotes) {
    byId("scan-notes").hidden = !scanNotes.length;
    byId("scan-notes").lastElementChild.replaceChildren(...scanNotes.map(([when, words]) => make("li", {}, make("small", { className: "muted" }, when), make("br"), words)));
  }
  byId("visitor-code").hidden = !visitorCode;
  if (changes.visitorCode) byId("visitor-code").querySelector("img").src = byId("visitor-code").querySelector("a").href = visitorCode;
}

byId("older").onclick = telling(async () => {
  const older = await ask("older", { number: (browsing ?? newest).at(-1) });
  older.length ? browse(older) : toast(_("There are no older ones."));
});
byId("newest").onclick = () => browse(null, (byId("search-words").value = ""));
byId("search").onsubmit = telling(async (event) => {
  event.preventDefault();
  const text = byId("search-words").value.trim(), found = text && (await ask("search", { text }));
  text ? browse(found, found.length ? _("Drawings for “{text}”", { text }) : _("No drawing has just that name or number.")) : browse(null);
});
