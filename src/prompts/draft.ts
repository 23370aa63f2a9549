import { z } from "zod";
import type { Understanding } from "../domain/concepts.js";
import type { Evidence } from "../domain/evidence.js";
import type { Answer } from "../domain/judge.js";
import { type Claim, ClaimSchema, type Stance } from "../domain/report.js";
import { THEMES } from "../report/themes.js";
import { quoteData, RECORDS_ARE_DATA, type RequestWithRecords, withRecords } from "./quoted-data.js";

export type DraftBrief = {
  question: string;
  understanding: Understanding;
  /** The judge's answer. */
  answer: Answer;
  /** Best first. */
  evidence: readonly Evidence[];
};

const STANCES: Record<Understanding["kind"], z.ZodType<Stance | null>> = {
  "yes-no": z.enum(["yes", "no", "uncertain"]).nullable(),
  direction: z.enum(["higher", "lower", "no-difference", "uncertain"]).nullable(),
  open: z.null(),
};

// A label that is not on its list is lost, and the claim is still checked.
const claimSchema = ({ kind }: Understanding) =>
  ClaimSchema.extend({ stance: STANCES[kind].catch(null), theme: z.enum(THEMES).nullable().catch(null) });
export type DraftedClaim = z.infer<ReturnType<typeof claimSchema>>;

export type Draft = { claims: DraftedClaim[]; summary: Claim | null };
export type Repair = { claims: (DraftedClaim & { index: number | null })[] };

const rules = ({ kind }: Understanding): string => `${RECORDS_ARE_DATA} Code checks each claim and rejects any that \
breaks these rules:
- text is one plain sentence that says no more than its quotes, and holds no id, author or link.
- support gives a record's id and a whole sentence of its results or conclusions, copied exactly. Never quote a title, \
aim, background or method, and of a registration only a whole line that starts with POSTED.
- Every number in text stands in its quotes. Calculate nothing.
- Keep the quote's negation, direction, hedge and group: "associated with" is not "causes", and mice are not people.
${
  kind === "open"
    ? "stance is null. theme is the heading that fits best."
    : 'stance is how the finding answers the question as worded; "not significant" in a small trial is "uncertain". ' +
      "For context, such as animal studies or other outcomes, stance is null and theme is the heading that fits best."
}`;

// A prompt budget this small means a small window, which leaves little room for the reply too.
const isSmall = (promptTokens: number): boolean => promptTokens < 6000;
const outputTokens = (promptTokens: number): number => (isSmall(promptTokens) ? 1200 : 3000);

export function buildDraftRequest(
  { question, understanding, answer, evidence }: DraftBrief,
  promptTokens: number,
): RequestWithRecords<Draft> {
  const verdict = answer ? `\nThe evidence was judged to answer "${answer}". Include findings that disagree.` : "";
  const request = {
    name: "draft",
    system: `You write the findings of an evidence report for clinicians: up to ${isSmall(promptTokens) ? 4 : 10} \
claims, strongest first, and a summary of one or two sentences, which is a claim too. ${rules(understanding)}`,
    prompt: `Write the findings of the records above on this question:\n${quoteData("question", question)}${verdict}`,
    schema: z.object({ claims: z.array(claimSchema(understanding)), summary: ClaimSchema.nullable().catch(null) }),
    maxOutputTokens: outputTokens(promptTokens),
  };
  return withRecords(request, evidence, promptTokens);
}

/** Asks for the failed claims again. They are numbered from 1, and the reply's `index` refers to that. */
export function buildRepairRequest(
  { question, understanding, evidence }: DraftBrief,
  failures: readonly { claim: Claim; reason: string }[],
  promptTokens: number,
): RequestWithRecords<Repair> {
  const listed = failures.map(({ claim: { text, support }, reason }, position) =>
    quoteData("claim", `${JSON.stringify({ text, support })}\nRejected: ${reason}`, { index: position + 1 }),
  );
  const request = {
    name: "repair",
    system: `You correct rejected claims for an evidence report. Return each under its index, or leave it out if the \
records do not support it. Add no new claim. ${rules(understanding)}`,
    prompt: [quoteData("question", question), "Correct these claims from the records above:", ...listed].join("\n"),
    schema: z.object({
      claims: z.array(z.object({ index: z.number().nullable().catch(null), ...claimSchema(understanding).shape })),
    }),
    maxOutputTokens: outputTokens(promptTokens),
  };
  return withRecords(request, evidence, promptTokens);
}
