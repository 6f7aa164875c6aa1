// Colours Python, a line to an element.

import { make } from "./page.js";

const KEYWORDS =
  "False None True and as assert break class continue def del elif else except finally for from " + // not translated
  "global if import in is lambda nonlocal not or pass raise return try while with yield"; // not translated
const KINDS = ["comment", "string", "keyword", "number", "name"];
const TOKEN = new RegExp(
  [
    /(#.*)/.source,
    /("""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)/.source,
    `\\b(${KEYWORDS.replaceAll(" ", "|")})\\b`,
    /\b(\d+\.?\d*)/.source,
    /\b([A-Za-z_]\w*)(?=\()/.source,
    /\w+|[^]/.source,
  ].join("|"),
  "g",
);

function linesOf(text) {
  const lines = [[]];
  for (const match of text.matchAll(TOKEN)) {
    const kind = KINDS.find((_, at) => match[at + 1] !== undefined) ?? "";
    match[0].split("\n").forEach((piece, at) => {
      if (at) lines.push([]);
      const line = lines[lines.length - 1], last = line[line.length - 1];
      if (last && last[0] === kind) last[1] += piece;
      else line.push([kind, piece]);
    });
  }
  return lines;
}

// Only lines that have changed are made again, so that long code stays quick to type in.
export function showCode(place, text, wrongLine = null) {
  const lines = linesOf(text), rows = [...place.children];
  rows.slice(lines.length).forEach((row) => row.remove());
  lines.forEach((pieces, at) => {
    const row = rows[at] ?? place.appendChild(make("div")), shown = JSON.stringify(pieces);
    if (row.shown !== shown) {
      row.shown = shown;
      row.replaceChildren(...pieces.map(([className, piece]) => make("span", { className }, piece)));
    }
    row.classList.toggle("wrong", at + 1 === wrongLine);
  });
}
