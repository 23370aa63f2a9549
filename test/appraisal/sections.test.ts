import { expect, test } from "vitest";
import { readSentences } from "../../src/appraisal/sections.js";
import { sharedTest } from "../support/needs.js";
import { readSharedRows } from "../support/shared-data.js";

const rolesOf = (content: string) => readSentences({ content }).map(({ role }) => role);

const METHOD = "We randomly assigned 200 adults to zinc or placebo.";
const RESULT = "Colds were shorter with zinc (4 vs. 6 days; P=0.01).";
const CONCLUSION = "Zinc shortens colds.";

test.each([
  `METHODS: ${METHOD}\nRESULTS: ${RESULT}\nCONCLUSIONS: ${CONCLUSION}`,
  `Patients and methods: ${METHOD} Results: ${RESULT} Conclusion(s): ${CONCLUSION}`,
  `Methods\r\n${METHOD}\r\n\r\nFindings\r\n${RESULT}\r\n\r\nInterpretation\r\n${CONCLUSION}`,
  `Study design. ${METHOD} Main results. ${RESULT} Authors’ conclusions. ${CONCLUSION}`,
  `METHODS AND RESULTS: ${METHOD} ${RESULT} AUTHORS' CONCLUSIONS: ${CONCLUSION}`,
  `METHODS${METHOD}RESULTS${RESULT}CONCLUSION${CONCLUSION}`,
  `Methods ${METHOD} Results ${RESULT} Conclusions ${CONCLUSION}`,
  `DESIGN--${METHOD} RESULTS--${RESULT} CONCLUSIONS—${CONCLUSION}`,
  `${METHOD} ${RESULT} ${CONCLUSION}`,
])("labels give roles and stay out of the sentences: %j", (content) => {
  expect(readSentences({ content })).toEqual([
    { text: METHOD, start: content.indexOf(METHOD), role: "method" },
    { text: RESULT, start: content.indexOf(RESULT), role: "result" },
    { text: CONCLUSION, start: content.indexOf(CONCLUSION), role: "conclusion" },
  ]);
});

test("a sentence that only starts like a label stays whole", () => {
  const sentences = ["Results were similar in both groups.", "Primary outcome: 12% vs 14%.", "HR: 0.9."];
  const read = readSentences({ content: `RESULTS: ${sentences.join(" ")}` });
  expect(read.map(({ text, role }) => [text, role])).toEqual(sentences.map((text) => [text, "result"]));
});

test("funding, registration and copyright are not conclusions", () => {
  const tail = "(Funded by a charity; ClinicalTrials.gov number, NCT00000001.) © 2020 The Authors.";
  const content = `CONCLUSIONS: ${CONCLUSION} ${tail}\nTRIAL REGISTRATION: Listed in May 2019.`;
  expect(rolesOf(content)).toEqual(["conclusion", "other", "other", "other"]);
});

test.each([
  ["Drug X did not reduce mortality.", ["result"]],
  ["Sumatriptan is effective for acute migraine.", ["result"]],
  ["In a randomised trial of 400 adults, zinc shortened colds by two days.", ["result"]],
  ["We randomised 200 patients. Drug X did not reduce mortality.", ["method", "result"]],
  ["Vitamin D may prevent fractures. We aimed to test this.", ["background", "aim"]],
  ["Aspirin reduces stroke in adults. This study tests it in children.", ["background", "aim"]],
  ["To determine whether aspirin reduced mortality.", ["aim"]],
  ["BACKGROUND: Aspirin reduced mortality by 20% (P<0.01).", ["background"]],
  ["DISCUSSION: This trial will show whether zinc shortens colds.", ["aim"]],
  [
    `Earlier trials showed that zinc shortened colds. We tested whether it does so in adults. ${METHOD} ${RESULT}`,
    ["background", "aim", "method", "result"],
  ],
  [
    "Aspirin reduces stroke in adults. This is a study of aspirin in children. Participants will receive it daily.",
    ["background", "method", "method"],
  ],
  ["", []],
])("only what a study found is a finding: %j", (content, roles) => {
  expect(rolesOf(content)).toEqual(roles);
});

sharedTest(
  "real abstracts give exact slices, with no label left in them",
  () => {
    for (const { abstract } of readSharedRows("verdicts/pubmedqa.jsonl.gz")) {
      for (const { text, start } of readSentences({ content: abstract })) {
        expect(abstract.startsWith(text, start)).toBe(true);
        expect(text).not.toMatch(/\b(?:METHODS|RESULTS|CONCLUSIONS?):/);
      }
    }
  },
  30_000,
);
