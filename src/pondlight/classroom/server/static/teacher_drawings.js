// The drawings that wait for the teacher, and those that have been approved.

import { _ } from "./messages.js";
import { byId, make } from "./page.js";
import { ask, button, order, showEach, telling } from "./teacher_parts.js";

const source = (png) => `data:image/png;base64,${png}`;

function waitingCard({ id, name }) {
  const fish = make("img", { className: "fish", alt: _("The drawing") });
  const artist = make("input", { type: "text", value: name, maxLength: 30, placeholder: _("No name"), "aria-label": _("Artist") });
  const signed = make("input", { type: "checkbox", checked: true }), signature = make("label", { className: "check", hidden: true }, signed);
  const fetchPicture = async () => {
    const found = await order("picture", { id });
    fish.src = source(found.png);
    signature.hidden = !found.signature;
    if (found.signature) signature.replaceChildren(signed, _("Show this name:"), make("img", { className: "signature", alt: _("The name that they wrote"), src: source(found.signature) }));
    card.seenAt ??= performance.now();
  };
  const move = (how) => () => order("move_drawing", { id, move: how }).then(fetchPicture);
  const approve = () => order("approve_drawing", { id, text: artist.value, on: signed.checked });
  const card = make(
    "div",
    { approve },
    fish,
    signature,
    artist,
    make("div", { className: "row" }, button(_("Turn"), move("turn")), button(_("Flip"), move("flip"))),
    make("div", { className: "row" }, button(_("Delete"), () => order("discard_drawing", { id })), button(_("Approve"), approve, "main small")),
  );
  telling(fetchPicture)();
  return card;
}

function keptCard(number) {
  const id = `${number}`, fish = make("img", { className: "fish", alt: _("Drawing {number}", { number }) }), artist = make("bdi");
  const question = { title: _("Delete this drawing?"), words: _("It leaves every tank on this computer."), yes: _("Delete") };
  telling(async () => {
    const found = await order("picture", { id });
    if (found) fish.src = source(found.png);
    const written = found?.signature && make("img", { className: "signature", alt: _("Their name"), src: source(found.signature) });
    artist.append(found ? found.name || written || _("No name") : _("Removed"));
  })();
  return make("div", {}, fish, artist, button(_("Delete"), () => ask(question, () => order("remove_drawing", { id }))));
}

export function showDrawings({ waiting, kept, switches }) {
  showEach(byId("waiting"), waiting, waitingCard);
  showEach(byId("kept"), kept, keptCard);
  byId("no-drawings").hidden = waiting.length > 0;
  byId("approve-drawings").hidden = waiting.length < 2;
  byId("kept-title").hidden = !kept.length;
  const swimming = switches.drawing_time || switches.drawings_swim;
  byId("kept-title").textContent = swimming ? _("Approved, and swimming") : _("Approved. Tick “Drawings swim with the lesson's fish” to see them.");
  byId("to-drawings").hidden = !waiting.length;
  byId("to-drawings").textContent = waiting.length === 1 ? _("1 drawing is waiting") : _("{count} drawings are waiting", { count: waiting.length });
}

// One that arrived just as the teacher clicked has not been seen.
byId("approve-drawings").onclick = telling(async () => {
  for (const card of [...byId("waiting").children].filter((it) => performance.now() - it.seenAt > 700)) await card.approve();
});
byId("to-drawings").onclick = () => byId("waiting").parentNode.scrollIntoView();
