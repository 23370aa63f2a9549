import type { CountsInput, Measure } from "../domain/analysis.js";
import { type Effect, sumOf } from "./scale.js";

type Tables = readonly CountsInput[];

const size = ({ nT, nC }: CountsInput): number => nT + nC;
const concordant = (t: CountsInput): number => (t.eventsT * (t.nC - t.eventsC)) / size(t);
const discordant = (t: CountsInput): number => (t.eventsC * (t.nT - t.eventsT)) / size(t);

export function mantelHaenszelWeight(table: CountsInput, measure: Measure): number {
  if (measure === "OR") return discordant(table);
  return ((measure === "RR" ? table.eventsC : table.nC) * table.nT) / size(table);
}

/** From uncorrected counts. Not finite if, say, no control arm has an event. */
export function mantelHaenszel(tables: Tables, measure: Measure): Effect {
  const weight = sumOf(tables, (table) => mantelHaenszelWeight(table, measure));
  if (measure === "OR") return oddsRatio(tables, weight);
  return measure === "RR" ? riskRatio(tables, weight) : riskDifference(tables, weight);
}

/** Variance of Greenland and Robins. */
function riskRatio(tables: Tables, weight: number): Effect {
  const treated = sumOf(tables, (t) => (t.eventsT * t.nC) / size(t));
  const spread = sumOf(
    tables,
    (t) => (t.nT * t.nC * (t.eventsT + t.eventsC) - t.eventsT * t.eventsC * size(t)) / size(t) ** 2,
  );
  return { y: Math.log(treated / weight), v: spread / (treated * weight) };
}

/** Variance of Robins, Breslow and Greenland. */
function oddsRatio(tables: Tables, weight: number): Effect {
  const treated = sumOf(tables, concordant);
  const v = sumOf(tables, (t) => {
    const share = (t.eventsT + t.nC - t.eventsC) / size(t);
    return ((share / treated + (1 - share) / weight) * (concordant(t) / treated + discordant(t) / weight)) / 2;
  });
  return { y: Math.log(treated / weight), v };
}

/** Variance of Sato, Greenland and Robins. */
function riskDifference(tables: Tables, weight: number): Effect {
  const y = sumOf(tables, (t) => (t.eventsT * t.nC - t.eventsC * t.nT) / size(t)) / weight;
  const imbalance = sumOf(
    tables,
    (t) => (t.nT ** 2 * t.eventsC - t.nC ** 2 * t.eventsT + (t.nT * t.nC * (t.nC - t.nT)) / 2) / size(t) ** 2,
  );
  const spread = sumOf(tables, (t) => (concordant(t) + discordant(t)) / 2);
  return { y, v: (y * imbalance + spread) / weight ** 2 };
}
