// The drawing page: colour a fish or send a photo, turn it the right way, and send it in.

import { Colouring, picture } from "./colouring.js";
import { enter, ownName } from "./draw_host.js";
import { call } from "./live.js";
import { _ } from "./messages.js";
import { byId, inTab, make, toast } from "./page.js";

const COLOURS = {
  "#ff8410": _("Orange"), "#f0302c": _("Red"), "#ff78b8": _("Pink"), "#8c44e0": _("Purple"),
  "#ffe020": _("Yellow"), "#a8e830": _("Lime"), "#18a848": _("Green"), "#20d8c0": _("Turquoise"),
  "#78d0ff": _("Light blue"), "#2058e8": _("Blue"), "#182870": _("Dark blue"), "#ffc8a0": _("Peach"),
  "#8c5428": _("Brown"), "#98a0a8": _("Grey"), "#181c24": _("Black"), "#ffffff": _("White"),
};
const BRUSHES = [[_("Thick brush"), 64], [_("Medium brush"), 30], [_("Thin brush"), 10], [_("Fill"), 0]];
const STEPS = ["ask-code", "colouring", "cutting", "preview", "sent"];
const MOST_PHOTO_BYTES = 25e6, CUTTING_SECONDS = 240;

function show(step) {
  for (const it of STEPS) byId(it).hidden = it !== step;
  if (step !== "colouring") toast("");
}
const chosen = (...buttons) => new Promise((done) => buttons.forEach((id) => (byId(id).onclick = () => done(id))));
const colouring = new Colouring(byId("paper").firstChild, keepPaint);
let key, outlines, outline;

function keepPaint() {
  inTab.set(`paint:${outline}`, colouring.paint.canvas.toDataURL());
}

async function choose(number) {
  const kept = inTab.get(`paint:${number}`), paint = kept && (await picture(kept));
  inTab.set("outline", (outline = number));
  colouring.use(outlines[number], paint);
}

// Fill `place` with buttons of which one is pressed.
function offer(place, choices, first = 0) {
  const buttons = choices.map(([label, inside, act]) => {
    const button = make("button", { "aria-label": label, title: label }, inside);
    button.onclick = () => {
      for (const it of buttons) it.setAttribute("aria-pressed", it === button);
      act();
    };
    return button;
  });
  place.replaceChildren(...buttons);
  buttons[first].click();
  return buttons;
}

function redraw(from, turn = false, flip = false) {
  const copy = make("canvas", { width: from.width, height: from.height }), fish = byId("fish");
  copy.getContext("2d").drawImage(from, 0, 0);
  Object.assign(fish, turn ? { width: copy.height, height: copy.width } : { width: copy.width, height: copy.height });
  const pen = fish.getContext("2d");
  pen.translate(fish.width / 2, fish.height / 2);
  pen.rotate(turn ? Math.PI / 2 : 0);
  pen.scale(flip ? -1 : 1, 1);
  pen.drawImage(copy, -copy.width / 2, -copy.height / 2);
}

// Return whether it was sent.
async function preview(drawn, signature, isOneOfMany) {
  redraw(drawn);
  byId("signature").hidden = !signature;
  if (signature) byId("signature").src = `data:image/png;base64,${signature}`;
  byId("artist").value = signature || isOneOfMany ? "" : ownName();
  byId("artist").placeholder = signature ? _("Or keep what you wrote") : "";
  byId("not-this").textContent = isOneOfMany ? _("Leave this one out") : _("Go back");
  show("preview");
  while ((await chosen("send", "not-this")) === "send") {
    const drawing = byId("fish").toDataURL("image/png");
    try {
      await call("/api/drawing", key, { name: byId("artist").value, png: drawing.split(",")[1], signature }, 60);
      byId("sent-fish").src = drawing;
      return true;
    } catch (error) {
      toast(error.message, 12);
    }
  }
  return false;
}

async function thank(anySent) {
  if (anySent) {
    show("sent");
    byId("sent").firstElementChild.focus();
    await chosen("another");
  }
  show("colouring");
}

async function sendColouring() {
  if (colouring.isBlank) return toast(_("Colour your fish in first."));
  const sent = await preview(colouring.canvas, null, false);
  if (sent) colouring.clear();
  thank(sent);
}

async function sendPhoto() {
  const [file] = byId("photo").files;
  let sent = false;
  if (!file) return;
  show("cutting");
  try {
    if (file.size > MOST_PHOTO_BYTES) throw new Error(_("That is over {most} MB. Send a smaller one.", { most: MOST_PHOTO_BYTES / 1e6 }));
    const found = await call("/api/photo", key, file, CUTTING_SECONDS);
    for (const { png, signature } of found) sent = (await preview(await picture(png), signature, found.length > 1)) || sent;
  } catch (error) {
    toast(error.message, 20);
  }
  byId("photo").value = "";
  thank(sent);
}

const entered = await enter();
key = entered.key;
outlines = await Promise.all(
  entered.outlines.map(async ({ title, lines, mask }) => ({ title, lines: await picture(lines), mask: await picture(mask) })),
);
offer(byId("outlines"), outlines.map((it, at) => [it.title, it.lines, () => choose(at)]), inTab.get("outline") ?? 0);
offer(byId("colours"), Object.entries(COLOURS).map(([code, name]) => [name, null, () => (colouring.colour = code)]))
  .forEach((button, at) => (button.style.background = Object.keys(COLOURS)[at]));
offer(
  byId("tools"),
  BRUSHES.map(([name, width]) => {
    const side = `${4 + width * 0.42}px`;
    return [name, width ? make("i", { style: `width: ${side}; height: ${side}` }) : name, () => (colouring.brush = width)];
  }),
);
byId("undo").onclick = () => colouring.undo();
byId("clear").onclick = () => colouring.clear();
byId("finished").onclick = sendColouring;
byId("photo").onchange = sendPhoto;
byId("turn").onclick = () => redraw(byId("fish"), true);
byId("flip").onclick = () => redraw(byId("fish"), false, true);
byId("preview").onsubmit = (event) => event.preventDefault();
show("colouring");
