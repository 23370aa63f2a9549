import { armName, SIDES, type Side } from "./arms.js";
import { countsOf, type Readers, type Reading } from "./reading.js";
import { sizesInProse } from "./sizes.js";
import { type Layout, layoutsOf, sizeIn } from "./table-groups.js";
import type { Line, Table } from "./table-layout.js";
import { TIME } from "./time-point.js";
import { PEOPLE, readValues, resolve, type Size, type Value } from "./values.js";

const SIZE_ROW = new RegExp(
  `^(?:n|(?:total )?(?:(?:number|no\\.?) of )?${PEOPLE}(?: analy[sz]ed)?(?:,? \\(?n\\)?)?)$`,
  "i",
);
const NOT_A_COUNT =
  /\b(?:mean|median|SD|SEM?|IQR|range|score|episodes|(?:number|no\.?) of (?:\w+ )?events|duration|length|time to)\b|±/i;
const ESTIMATED = /kaplan|\bestimat|\badjusted\b|\bsurvival\b|cumulative incidence|\bweighted\b/i;

/** The sizes that tables' heads give the two arms. */
export function sizesInTables(tables: readonly Table[], arms: Readers["arms"]): Readers["sizes"] {
  const layouts = tables.flatMap((table) => layoutsOf(table, arms));
  const of = (side: Side): Size[] => layouts.flatMap(({ sizes, at }) => sizes[at[side]] ?? []);
  return { intervention: of("intervention"), comparator: of("comparator") };
}

function readCell(cell: string, isPercent: boolean): Value | undefined {
  const text = cell.replace(/(?<=[\d)%]) ?(?:[a-z](?:,[a-z])*|#+)$/, "").replace(/(?<=\(\d+),(?=\d\d?%?\))/, ".");
  if (/^\d+(?:\.\d+)?$/.test(text) && isPercent) return { percent: text };
  if (/^\d+$/.test(text)) return { events: Number(text) };
  const [value, ...more] = readValues(text);
  const rest = value && text.slice(value.end);
  if (value?.start !== 0 || more.length > 0 || !/^[)\]]?(?: ?[([][^()]*(?:to|[–,-])[^()]*[)\]])?$/.test(rest ?? ""))
    return undefined;
  return isPercent && !text.includes("%") && value.size === undefined && value.events !== undefined
    ? { events: Number(value.percent), percent: String(value.events) }
    : value;
}

/** One value for each group, or none. A group may take two columns: count and percentage, or size and count. */
function valuesIn({ cells }: Line, { groups, heads }: Layout, isPercent: boolean): Value[] | undefined {
  const units = heads.flatMap((head) => head.cells);
  const hasColumn = (unit: RegExp): boolean => units.filter((cell) => unit.test(cell)).length >= groups.length;
  const filled = cells.slice(1).filter(Boolean);
  const inPairs = (join: (first: string, second: string) => string): string[] =>
    groups.map((_, at) => join(filled[2 * at] ?? "", filled[2 * at + 1] ?? ""));
  const hasCounts = hasColumn(/^(?:n|no\.?|number)$/i);
  if (hasCounts && hasColumn(/^(?:\(?%\)?|percent(?:age)?)$/i) && filled.length < 3 * groups.length + 2) {
    const paired = inPairs((count, percent) => `${count} (${percent.replace(/[()]/g, "")})`).map((cell) =>
      readCell(cell, false),
    );
    return paired.every((value) => value !== undefined) ? paired : undefined;
  }
  const isPaired =
    hasCounts &&
    filled.length >= 2 * groups.length &&
    /^\d+$/.test(filled[0] ?? "") &&
    /^\d+ ?\(/.test(filled[1] ?? "");
  const isShare =
    hasCounts && /^\d+$/.test(filled[0] ?? "") && /^[\d.]+%$/.test(filled[1] ?? "") && units.includes("N");
  if (isShare)
    return groups.map((_, at) => ({ size: Number(filled[2 * at]), percent: filled[2 * at + 1]?.replace("%", "") }));
  const texts = isPaired ? inPairs((size, count) => count.replace(/^\d+/, `$&/${size}`)) : filled;
  const read = texts.map((cell) => readCell(cell, isPercent));
  const values = read.flatMap((value) => value ?? []);
  const lead = read.slice(0, groups.length).flatMap((value) => value ?? []);
  const isFull = (value: Value): boolean => value.events !== undefined && (value.percent ?? value.size) !== undefined;
  // What follows the groups may be a p value of 1 or a difference in percent, but never another count.
  const isStatistic = (cell: string): boolean => !/^\d+$/.test(cell) || cell === "1";
  if (lead.length === groups.length && !values.slice(groups.length).some(isFull)) {
    return lead.some(isFull) || (texts.length < 2 * groups.length && texts.slice(groups.length).every(isStatistic))
      ? lead
      : undefined;
  }
  return values.length === groups.length && values.every(isFull) ? values : undefined;
}

export const readTable = (table: Table, readers: Readers): Reading[] =>
  layoutsOf(table, readers.arms).flatMap((layout) => readRows(table, layout, readers));

function readRows(table: Table, layout: Layout, { arms, outcome, sizes: stated }: Readers): Reading[] {
  const { caption, location, source, notes } = table;
  const top = layout.span ?? layout.heads.flatMap(({ cells }) => cells).join(" ");
  const noted = sizesInProse([{ text: notes, quote: { text: source, location } }], arms);
  const isMixed = /\boutcomes?\b|\bresults\b/i.test(caption) && !/\bbaseline\b/i.test(caption);
  if (
    outcome.isAside(isMixed ? caption.replace(/characteristics/gi, "") : caption) ||
    outcome.isAside(top.replace(/characteristics/gi, ""))
  )
    return [];
  const readings: Reading[] = [];
  let { sizes } = layout;
  let [heading, parent, isNested] = ["", "", false];
  for (const row of layout.rows) {
    const [label = "", ...cells] = row.cells;
    if (
      !cells.some((cell) => /\d/.test(cell)) ||
      (cells.filter(Boolean).length === 1 && layout.groups.length > 1) ||
      cells.some(sizeIn)
    ) {
      const given = cells.flatMap((cell) => sizeIn(cell) ?? []);
      sizes =
        given.length === sizes.length ? given.map((size) => ({ size, quote: { text: row.raw, location } })) : sizes;
      [heading, parent, isNested] = [label, "", false];
      continue;
    }
    if (isNested && !row.indented) heading = "";
    isNested ||= row.indented;
    if (!row.indented) parent = label;
    const section = row.indented && parent ? parent : heading;
    const isPercent =
      /%|percent/i.test(label) &&
      !/\b(?:n|no|number)\b[^%]*%/i.test(label) &&
      cells.every((cell) => !/^\d+ ?\(\d+\.\d/.test(cell)) &&
      (/% ?\(n\)/i.test(label) || !cells.some((cell) => /^\d+ ?\([\d.]+\)/.test(cell)));
    const values = valuesIn(row, layout, isPercent);
    if (values && SIZE_ROW.test(label)) {
      sizes = values.map(({ events }) => (events ? { size: events, quote: { text: row.raw, location } } : undefined));
      continue;
    }
    const match = NOT_A_COUNT.test(label)
      ? undefined
      : outcome.inRow(
          label,
          `${layout.span ?? ""} ${section}`.trim(),
          `${layout.span ? caption.replace(TIME, "") : caption} ${layout.heads[0]?.cells[0]}`,
        );
    if (!match) continue;
    const [treated, control] = SIDES.map((side) => {
      const [value, size] = [
        values?.[layout.at[side]],
        sizes[layout.at[side]] ?? (noted[side].length === 1 ? noted[side][0] : undefined),
      ];
      if (!value || (value.events === undefined && ESTIMATED.test(`${caption} ${section} ${label}`))) return undefined;
      // A bare number may count events, or be a percentage, unless the table says that it counts people.
      const isBare = value.percent === undefined && value.size === undefined && value.events !== 0;
      const legend = `${caption} ${top} ${section} ${label} ${table.notes}`;
      if (isBare && (!size || /\b(?:number|no\.?) of (?:\w+ )?events|\bepisodes\b|\bpercent|\(%\)/i.test(legend)))
        return undefined;
      return resolve(value, size ? [size] : stated[side]);
    });
    const quotes = [row, ...layout.heads].map(({ raw }) => ({ text: raw, location }));
    const excerpt = source.slice(source.indexOf(layout.heads[0]?.raw ?? ""), source.indexOf(row.raw) + row.raw.length);
    const comparator = armName(layout.groups[layout.at.comparator] ?? "");
    readings.push({
      ...match,
      ...countsOf(treated, control, quotes),
      comparator,
      excerpt,
      origin: "table",
      inAbstract: false,
    });
  }
  return readings;
}
