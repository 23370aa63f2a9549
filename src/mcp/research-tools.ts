import { z } from "zod";
import { MAX_QUESTION_LENGTH } from "../domain/request.js";
import { isUnfinished } from "../domain/run.js";
import { RunResultSchema, toRunResult } from "./run-result.js";
import { type Backend, defineTool, MAX_WAIT_SECONDS, type Tool, within } from "./tool.js";

/** Long enough to read the events that a run has sent already. */
const CATCH_UP_MS = 100;
const MAX_LEADS = 50;
const PMID_LIST =
  /(?:\bPMIDs?|\bPubMed IDs?|pubmed\.ncbi\.nlm\.nih\.gov\/|\/pubmed\/)[\s:#=*"[]*(\d{1,9}\b(?:(?:\s*[,;]\s*(?:and\s+)?|\s+and\s+)\d{7,9}\b)*)/gi;

const term = (description: string) =>
  z
    .string()
    .trim()
    .max(200)
    .regex(/[^\s!-/:-@]/, "Give a name in words.")
    .describe(description);

export const researchTools: Tool[] = [
  defineTool({
    name: "analyze_hypothesis",
    title: "Test whether a drug helps a condition",
    description: `Tests whether a drug is effective for a condition: searches the literature and the trial registry, weighs the studies, pools their figures where it can, and gives the answer, its certainty, the trials that never reported and checked quotes. The answer can be no, uncertain or insufficient. If it is not done in ${MAX_WAIT_SECONDS} seconds, it returns done: false and an id for get_research.`,
    input: z.object({
      drug: term("The drug or other treatment, such as: metformin"),
      condition: term("The disease, such as: Alzheimer's disease"),
      evidence_summary: z
        .string()
        .max(100_000)
        .default("")
        .describe(
          `What you know so far. It is a lead, never evidence: the first ${MAX_LEADS} papers that it names as "PMID 12345678" or by PubMed link are fetched and judged with the rest, and its own statements count for nothing`,
        ),
    }),
    output: RunResultSchema.extend({ leads: z.array(z.string()).describe("The PMIDs taken from evidence_summary") }),
    savesRun: true,
    async call({ drug, condition, evidence_summary }, backend, signal) {
      const startedAt = performance.now();
      const leads = pmidsIn(evidence_summary).slice(0, MAX_LEADS);
      const { id } = await backend.queue.start(`Is ${drug} effective for ${condition}?`, { include: leads });
      const reply = await follow(id, backend.maxWaitMs - (performance.now() - startedAt), backend, signal);
      const used = leads.length > 0 ? `It gave these PMIDs to look up: ${leads.join(", ")}.` : "It names no PMID.";
      const note = evidence_summary.trim() ? `Your summary was not counted as evidence. ${used}\n` : "";
      return { ...reply, data: { ...reply.data, leads }, text: `${note}${reply.text}` };
    },
  }),
  defineTool({
    name: "start_research",
    title: "Start researching a question",
    description:
      "Starts researching a biomedical question in the literature and the trial registry, and returns the run's id at once. It can take minutes: call get_research with the id for progress and then the cited report. Start each question only once.",
    input: z.object({
      question: z
        .string()
        .max(MAX_QUESTION_LENGTH)
        .describe("One question in plain words, such as: Does hydroxychloroquine reduce mortality in COVID-19?"),
      mode: z
        .enum(["simple", "magentic", "deep"])
        .default("simple")
        .describe(
          "simple answers the one question. deep also covers harms, doses and the like, and takes longer. magentic uses a team of agents, and needs a language model set up on the server",
        ),
    }),
    output: RunResultSchema.pick({ id: true, question: true, mode: true, status: true, done: true }),
    savesRun: true,
    call: async ({ question, mode }, { queue }) => toRunResult(await queue.start(question, { mode })),
  }),
  defineTool({
    name: "get_research",
    title: "Get a run's progress or report",
    description:
      "Gives a run's progress and, once done is true, its answer, certainty, the trials that never reported, claims with checked quotes, and the report in Markdown. When you pass the answer on, keep its certainty, missing trials and warnings with it.",
    input: z.object({
      id: z.string().trim().min(1).max(100).describe("From start_research or analyze_hypothesis"),
      wait_seconds: z
        .number()
        .min(0)
        .max(MAX_WAIT_SECONDS)
        .default(0)
        .describe("How long to wait for the run to finish, which saves calls"),
    }),
    output: RunResultSchema,
    staysLocal: true,
    call: ({ id, wait_seconds }, backend, signal) => follow(id, wait_seconds * 1000, backend, signal),
  }),
];

function pmidsIn(text: string): string[] {
  const numbers = [...text.matchAll(PMID_LIST)].flatMap(([, list]) => list?.match(/[1-9]\d*/g) ?? []);
  return [...new Set(numbers)];
}

/** The run as it stands once it is done, or after `waitMs`. A caller that gives up leaves it running. */
async function follow(
  idOrStart: string,
  waitMs: number,
  { app, queue }: Backend,
  cancelled: AbortSignal,
): Promise<ReturnType<typeof toRunResult>> {
  const run = await app.runs.get(idOrStart);
  if (!isUnfinished(run)) return toRunResult(run);
  let step: string | undefined;
  await within(Math.max(waitMs, CATCH_UP_MS), cancelled, async (signal) => {
    for await (const { event } of queue.events(run.id, 0, signal)) step = event.message;
  });
  return toRunResult(await app.runs.get(run.id), step);
}
