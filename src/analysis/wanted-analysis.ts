const TIME = "(?:(?:the )?(?:publication|study|trial|calendar) (?:years?|dates?)|years? of publication)";
const VARIES = String.raw`(?:trends?|var(?:y|ies|ied)|chang\w+|differ\w*|depend\w*|increas\w+|decreas\w+|declin\w+|shr[iau]nk\w*|gr[oe]w\w*)`;
const EFFECT = "(?:effects?|efficacy|effectiveness|benefits?|estimates?|results)";

const ANALYSES: [name: string, wording: string][] = [
  ["A dose-response analysis", String.raw`\bdose[ -](?:response|effect|dependen\w+)`],
  ["A dose-response analysis", String.raw`\b${VARIES} (?:with|by|on|across) (?:the |its )?(?:dos(?:es?|age))\b`],
  ["A meta-regression", String.raw`\bmeta[ -]?regress`],
  ["A meta-regression on year", String.raw`\b${VARIES} (?:with|by|on|over|across) ${TIME}\b`],
  ["A meta-regression on year", String.raw`\btrends? (?:with|by|over|across) (?:the )?years?\b`],
  // "Over time" alone is as often a patient's follow-up.
  ["A meta-regression on year", String.raw`\b${EFFECT}\b.* ${VARIES} (?:over|across) the (?:years|decades)\b`],
];

/** The task for a model, if the question asks for an analysis that the engine lacks. */
export function wantedAnalysis(question: string): string | undefined {
  const asked = question.replace(/\s+/g, " ").trim();
  const plain = asked.replace(/\p{Pd}/gu, "-");
  const found = ANALYSES.find(([, wording]) => new RegExp(wording, "i").test(plain));
  return found && `${found[0]}, for the question: ${asked}`;
}
