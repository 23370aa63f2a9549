// Written by bench/train-agreement.ts.
import type { Signals } from "./signals.js";

export const WEIGHTS: Signals = {
  bias: 1.01,
  conclusion: 2.07,
  objection: -1.55,
  results: 0.88,
  sceptical: -1.34,
  demanding: -0.77,
};
