const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const YEAR = /(?<!\d)(?:1[5-9]|2[01])\d\d(?!\d)/;
const UNPARTED = /^\s*(\d{4})(0[1-9]|1[0-2])([0-3]\d)\s*$/;
const NUMERIC_MONTH_AND_DAY = /^[-/. ](\d\d?)(?!\d)(?:[-/. ](\d\d?)(?!\d))?/;
const YEAR_LAST = /^\s*(\d\d?)[-/.](\d\d?)[-/.]$/;
const NAMED_MONTH = new RegExp(
  `(?:(?<!\\d)(\\d\\d?)(?:st|nd|rd|th)?[-. ]*)?(?<![a-z])(${MONTHS.join("|")})[a-z]*(?:[-/. ]+(\\d\\d?)(?!\\d))?`,
);

/**
 * An ISO date, as precise as the text is certain, or undefined if it names no year. A span gives its start
 * ("1998 Dec-1999 Jan" is "1998-12"); "05/06/2020" could be May or June, so it gives only the year.
 */
export function readDate(text: string | undefined): string | undefined {
  const lower = text?.toLowerCase().replace(UNPARTED, "$1-$2-$3") ?? "";
  const found = YEAR.exec(lower);
  if (!found) return undefined;
  const [year] = found;
  const numeric = NUMERIC_MONTH_AND_DAY.exec(lower.slice(found.index + year.length));
  const named = NAMED_MONTH.exec(lower);
  if (named) return isoDate(year, MONTHS.indexOf(named[2] ?? "") + 1, Number(named[1] ?? named[3]));
  const yearLast = YEAR_LAST.exec(lower.slice(0, found.index));
  if (yearLast) return inEitherOrder(year, Number(yearLast[1]), Number(yearLast[2]));
  return isoDate(year, Number(numeric?.[1]), Number(numeric?.[2]));
}

/** Spreadsheets put the day first or the month first, by country. Only a day past 12 shows which. */
function inEitherOrder(year: string, first: number, second: number): string {
  const [month, day] = [Math.min(first, second), Math.max(first, second)];
  return day > 12 || day === month ? isoDate(year, month, day) : year;
}

function isoDate(year: string, month: number, day: number): string {
  if (!(month >= 1 && month <= 12)) return year;
  const daysInMonth = new Date(Date.UTC(Number(year), month, 0)).getUTCDate();
  const parts = day >= 1 && day <= daysInMonth ? [month, day] : [month];
  return [year, ...parts.map((part) => String(part).padStart(2, "0"))].join("-");
}
