import { paper } from "./evidence.js";

export const QUESTION = "Is sumatriptan effective for acute migraine?";

export const understanding = {
  intervention: ["sumatriptan"],
  condition: ["acute migraine"],
  outcome: [],
  comparator: [],
  kind: "yes-no",
  asks: "benefit",
  planner: "rules",
};

export const BACKGROUND = "Sumatriptan may prevent disability from migraine.";
export const RESULT = "Sumatriptan reduced headache in 62% of patients, against 27% with placebo (P<0.001).";
export const CONCLUSION = "Sumatriptan is effective for acute migraine.";
export const MOUSE_RESULT = "Sumatriptan reduced allodynia in mice.";

/** A made-up positive trial. */
export const trial = (id: string, extra = {}) =>
  paper(
    id,
    "Sumatriptan for acute migraine: a randomized controlled trial",
    `BACKGROUND: ${BACKGROUND}\nMETHODS: We randomly assigned 480 patients with acute migraine to sumatriptan or placebo.\nRESULTS: ${RESULT}\nCONCLUSIONS: ${CONCLUSION}`,
    extra,
  );

export const mouseStudy = paper(
  "mouse",
  "Sumatriptan in a mouse model of acute migraine",
  `METHODS: Male mice were given nitroglycerin.\nRESULTS: ${MOUSE_RESULT}`,
);
