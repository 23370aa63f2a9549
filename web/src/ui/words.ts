import type { Run } from "../../../src/domain/run.js";

export const MODES: { mode: Run["request"]["mode"]; name: string; summary: string }[] = [
  { mode: "simple", name: "Simple", summary: "One question, searched and weighed." },
  { mode: "deep", name: "Deep", summary: "Adds harms, doses and mechanism." },
  { mode: "repurpose", name: "Repurposing", summary: "Ranks existing drugs for a disease." },
  { mode: "magentic", name: "Magentic", summary: "A team of model agents." },
];

export const STATUS_NAMES: Record<Run["status"], string> = {
  queued: "Queued",
  running: "Running",
  complete: "Complete",
  interrupted: "Interrupted",
  failed: "Failed",
  cancelled: "Cancelled",
};

export const dateAndTime = (iso: string): string =>
  new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const modeName = (wanted: Run["mode"]): string => MODES.find(({ mode }) => mode === wanted)?.name ?? wanted;
