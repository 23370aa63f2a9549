// Written by bench/train-agreement.ts.
import type { Signals } from "./signals.js";

export const WEIGHTS: Signals = {
  bias: 1.2,
  conclusion: 1.99,
  objection: -1.85,
  results: 1.17,
  sceptical: -1.31,
  demanding: -0.93,
};
