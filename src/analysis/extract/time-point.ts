import type { Figures } from "../../domain/figures.js";

export type TimePoint = NonNullable<Figures["timePoint"]>;

const DAYS: Record<string, number> = { h: 1 / 24, d: 1, w: 7, m: 30, y: 365 };
export const TIME =
  /\b(?:(?:\d+ ?(?:[–-]|to) ?)?(\d+(?:\.\d+)?)(?:st|nd|rd|th)?[- ]?(h|hrs?|hours?|d|days?|wks?|weeks?|mo|months?|y|yrs?|years?)\b(?![- ]old| of age| (?:group|arm|course|regimen))|(day|week|month|year)s? (\d+)\b)/gi;

export function timesIn(text: string): TimePoint[] {
  return [...text.matchAll(TIME)].map((match) => ({
    text: match[0],
    days: Number(match[1] ?? match[4]) * (DAYS[(match[2] ?? match[3] ?? "").charAt(0).toLowerCase()] ?? 1),
  }));
}

/** Day 28 is day 30, and 12 months are a year. */
export const isSameTime = (a: TimePoint, b: TimePoint): boolean =>
  Math.abs(a.days - b.days) <= 0.1 * Math.max(a.days, b.days);
