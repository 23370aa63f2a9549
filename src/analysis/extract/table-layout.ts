import { plain } from "./plain.js";

export type Line = { cells: string[]; raw: string; indented: boolean };
/** `lines` holds the heads and the rows, in order. Each `raw` stands in `source`, and that in the text. */
export type Table = { location: string; caption: string; notes: string; lines: Line[]; source: string };

const RULE = /^ *-{3,}[- ]*$/;
const PIPE_RULE = /^[\s|:-]+$/;

/** Rows with "|" between their cells: Markdown's, or a passage's. */
export function readPipeTable(source: string, location: string): Table {
  const all = source.split(/\r?\n/).filter((line) => line.trim() && !PIPE_RULE.test(line));
  const [first, last] = [all.findIndex((line) => line.includes("|")), all.findLastIndex((line) => line.includes("|"))];
  const lines = all.slice(first, last + 1).map((raw) => ({
    cells: (/^\s*\|.*\|\s*$/.test(raw) ? raw.trim().slice(1, -1) : raw).split("|").map(plain),
    raw: raw.trim(),
    indented: false,
  }));
  return {
    location,
    caption: plain(all.slice(0, first).join(" ")),
    notes: plain(all.slice(last + 1).join(" ")),
    lines,
    source,
  };
}

/** Markup that was taken out after the columns were lined up shifts a row, so a cell goes to the nearest column. */
function toCells(line: string, starts: readonly number[]): string[] {
  const found = [...line.matchAll(/[^ ]+(?: [^ ]+)*/g)];
  const cells = starts.map(() => "");
  let next = 0;
  for (const [at, { 0: text, index }] of found.entries()) {
    const distances = starts.map((start) => Math.abs(start - index));
    const nearest = Math.min(distances.indexOf(Math.min(...distances)), starts.length - (found.length - at));
    next = Math.max(next, nearest);
    cells[next++] = text;
  }
  return cells;
}

/** Pandoc's tables, whose columns are lined up under a row of dashes and whose cells may take several lines. */
export function readAlignedTable(source: string): Table {
  const all = source.replace(/:{4,}$/, "").split(/\r?\n/);
  const caption = plain(/::: caption\s([\s\S]*?):::/.exec(source)?.[1]?.replace(/#+/g, "") ?? "");
  const rule = all.findIndex((line) => RULE.test(line) && /- +-/.test(line));
  const table = { location: "Table", caption, notes: "", lines: [], source };
  if (rule < 0) return table;
  const starts = [...(all[rule] ?? "").matchAll(/-+/g)].map(({ index }) => index);
  const top = all.slice(0, rule).findLastIndex((line) => !line.trim() || RULE.test(line)) + 1;
  const closing = all.findIndex((line, at) => at > rule && RULE.test(line));
  const blank = all.findIndex((line, at) => at > rule && line === "");
  const end = closing > 0 ? closing : blank > 0 ? blank : all.length;
  const body = all.slice(rule + 1, end);
  const rows = body.includes("") ? body.join("\n").split(/\n\n+/) : body;
  const lines = [all.slice(top, rule).join("\n"), ...rows]
    .filter((raw) => raw.trim())
    .map((raw) => {
      const grid = raw.split("\n").map((line) => toCells(line, starts));
      const cells = starts.map((_, column) => plain(grid.map((line) => line[column]).join(" ")));
      return { cells, raw: raw.trim(), indented: /^ *(?:[^\S ]|- )/.test(raw) };
    });
  return { ...table, lines, notes: plain(all.slice(closing > 0 ? end + 1 : end).join(" ")) };
}
