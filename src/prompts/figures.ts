import { z } from "zod";
import type { Concepts } from "../domain/concepts.js";
import type { Evidence } from "../domain/evidence.js";
import { quoteData, RECORDS_ARE_DATA, type RequestWithRecords, withRecords } from "./quoted-data.js";

export const ProposalSchema = z.object({
  evidenceId: z.string(),
  counts: z.object({ eventsT: z.number(), nT: z.number(), eventsC: z.number(), nC: z.number() }).nullable(),
  ratio: z.object({ measure: z.string(), value: z.number(), low: z.number(), high: z.number() }).nullable(),
  quotes: z.array(z.string()),
});
export type Proposal = z.infer<typeof ProposalSchema>;

const SYSTEM = `You copy trial results for a meta-analysis. ${RECORDS_ARE_DATA} Code checks every number against its quote.
Give one entry for each record that reports the outcome for both arms, and leave out the others.
- counts: people with the outcome and people analysed, for the intervention (eventsT, nT) and the comparator (eventsC, nC). \
Where only a percentage and the arm's size are given, give the count that they imply. Otherwise null.
- ratio: the reported RR, OR or HR of the intervention over the comparator, with its 95% interval. Calculate none. Otherwise null.
- quotes: each whole sentence or table row that a number comes from, copied exactly, with those that give the arms' sizes.
Use everyone randomised at the main time point: no subgroup, per-protocol set, baseline figure or composite that was not \
asked for. Count people, never episodes. Never add arms together.`;

export function buildFiguresRequest(
  question: Concepts & { text: string },
  records: readonly Evidence[],
  promptTokens: number,
): RequestWithRecords<{ studies: Proposal[] }> {
  const { text, intervention, comparator, outcome } = question;
  const asked = `${text}\nIntervention: ${intervention[0]}\nComparator: ${comparator[0] ?? "placebo or usual care"}\nOutcome: ${outcome[0]}`;
  const schema = z.object({ studies: z.array(ProposalSchema) });
  const request = {
    name: "figures",
    system: SYSTEM,
    prompt: quoteData("question", asked),
    schema,
    maxOutputTokens: 3000,
  };
  return withRecords(request, records, promptTokens);
}
