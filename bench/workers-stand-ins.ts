import { startStandIn } from "../test/support/stand-in.js";

const PAPERS_EACH = 6;

/** 200 made-up drugs, each for a disease of its own, so a record shows whose it is. */
export const TOPICS = ["bal", "cor", "dun", "fex", "gol", "jas", "kev", "lum", "mip", "vor"].flatMap((first) =>
  ["ab", "ek", "im", "ox", "ut"].flatMap((second) =>
    ["al", "en", "or", "ud"].map((third) => {
      const [drug, disease] = [`${first}${second}${third}ravine`, `${second}${first}${third}iasis`];
      return { drug, disease, question: `Is ${drug} effective for ${disease}?` };
    }),
  ),
);

export const PAPERS = TOPICS.flatMap(({ drug, disease }, topic) =>
  Array.from({ length: PAPERS_EACH }, (_, at) => ({
    pmid: `${90_000_000 + topic * 100 + at}`,
    title: `Treatment with ${drug} for ${disease} at site ${at}: a randomized controlled trial`,
    abstract: [
      `METHODS: We randomly assigned ${400 + 20 * at} adults with ${disease} to ${drug} or placebo.`,
      `RESULTS: Symptoms resolved in ${60 + at}% of patients with ${drug} and ${30 + at}% with placebo (P<0.001).`,
      `CONCLUSIONS: In adults, ${drug} is effective for ${disease}.`,
    ].join("\n"),
    year: 2000 + at,
    authors: [`Author${topic}x${at} A`],
    publication_types: ["Randomized Controlled Trial"],
  })),
);

function replyTo(task: string, prompt: string): object {
  const { drug, disease } = TOPICS.find((topic) => prompt.includes(topic.drug)) as (typeof TOPICS)[number];
  if (task === "plan") return { intervention: [drug], condition: [disease], outcome: [], comparator: [] };
  if (task === "assessment") {
    const mechanism = { mechanismScore: 6, mechanismReasoning: "The mechanism is known." };
    const clinical = { clinicalEvidenceScore: 8, clinicalReasoning: "There are randomised trials." };
    const details = { ...mechanism, ...clinical, drugCandidates: [], keyFindings: [] };
    const verdict = { answer: "yes", confidence: 0.9, sufficient: true, recommendation: "synthesize" };
    return { reasoning: "The trials agree.", ...verdict, nextSearchQueries: [], details };
  }
  const text = `In adults, ${drug} is effective for ${disease}.`;
  const claims = [...prompt.matchAll(/^<record id="([^"]*)"/gm)].map(([, evidenceId]) => ({
    text,
    support: [{ evidenceId, quote: text }],
    stance: "yes",
    theme: null,
  }));
  return { claims, summary: null };
}

/** A model that plans, judges and drafts for the topics, and takes `delayMs` over each call. */
export async function startModel(delayMs: number) {
  const server = await startStandIn(({ body }) => {
    const { response_format: format, messages } = JSON.parse(body);
    const content = JSON.stringify(replyTo(format.json_schema.name, messages.at(-1).content));
    const choices = [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }];
    return { delayMs, json: { id: "1", choices, usage: { prompt_tokens: 100, completion_tokens: 20 } } };
  });
  return { ...server, env: { LLM_PROVIDER: "openai-compatible", LLM_BASE_URL: server.url, LLM_MODEL: "stand-in" } };
}
