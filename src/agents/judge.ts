import { z } from "zod";
import type { JudgeAssessment } from "../domain/judge.js";
import { describeAssessment, INSTRUCTIONS } from "../prompts/agents.js";
import { countOf } from "../text/phrases.js";
import { type TeamAgent, teamTool } from "./agent.js";
import { currentTeam } from "./state.js";

/** The assessment of the evidence as it stands. The judge is asked only if that has changed. */
export async function assess(): Promise<JudgeAssessment> {
  const team = currentTeam();
  const { round, understanding, findings } = team;
  if (findings.assessment && team.isJudged) return findings.assessment;
  const { request, judge, signal, emit } = team.context;
  emit({ type: "judging", round }, `Judging ${countOf(findings.evidence.length, "record")}`);
  const options = { understanding, importantEffect: request.importantEffect, signal };
  const assessment = await judge.assess(request.question, findings.evidence, options);
  signal?.throwIfAborted();
  team.findings = { ...team.findings, assessment };
  team.markJudged();
  await team.keep({ assessment });
  const enough = assessment.sufficient ? "enough evidence" : "not enough evidence yet";
  emit(
    { type: "judge_complete", round, assessment },
    `So far: ${[assessment.answer, enough].filter(Boolean).join("; ")}`,
  );
  return assessment;
}

export function createJudgeAgent(): TeamAgent {
  const execute = async (): Promise<string> => describeAssessment(await assess());
  const description = "weighs the evidence, and says whether it is enough and what is missing";
  return {
    name: "judge",
    description,
    instructions: INSTRUCTIONS.judge,
    tools: [teamTool({ name: "assess_evidence", description, parameters: z.object({}), execute, endsTurn: true })],
    unaided: execute,
  };
}
