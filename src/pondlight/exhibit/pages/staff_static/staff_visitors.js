// Visitors by the hour, a day at a time.

import { _, locale } from "./messages.js";
import { byId, make } from "./page.js";
import { ask, telling } from "./staff_link.js";

const DAY_MS = 24 * 3600e3;
let state, daysAgo = 0;

const dayShown = () => new Date(Date.parse(state.today) - daysAgo * DAY_MS);

function draw(hours) {
  const counts = Object.values(hours), total = counts.reduce((a, b) => a + b, 0), most = Math.max(...counts, 1);
  const written = dayShown().toLocaleDateString(locale, { weekday: "long", day: "numeric", month: "long", timeZone: "UTC" });
  byId("day").textContent = daysAgo ? written : _("Today");
  byId("day-after").disabled = !daysAgo;
  byId("total").textContent = counts.length ? (total === 1 ? _("1 visitor") : _("{total} visitors", { total })) : _("It was not open");
  const row = ([hour, count]) =>
    make("tr", {}, make("th", { scope: "row" }, `${hour.padStart(2, "0")}:00`), make("td", {}, make("i", { style: `width: ${(80 * count) / most}%` }), `${count}`));
  byId("hours").replaceChildren(...Object.entries(hours).map(row));
}

const turn = (days) =>
  telling(async () => {
    const asked = (daysAgo += days), hours = await ask("visitors", { day: dayShown().toISOString().slice(0, 10) });
    if (asked === daysAgo) draw(hours);
  });

export function showVisitors(changes, now) {
  state = now;
  if (changes.visitors && !daysAgo) draw(state.visitors);
}

byId("day-before").onclick = turn(1);
byId("day-after").onclick = turn(-1);
byId("csv").onclick = telling(async () => {
  const file = new Blob(["\ufeff", await ask("visitors.csv")], { type: "text/csv" });
  make("a", { href: URL.createObjectURL(file), download: `visitors-${state.today}.csv` }).click();
});
