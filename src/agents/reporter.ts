import { z } from "zod";
import { describeAssessment, INSTRUCTIONS } from "../prompts/agents.js";
import { type TeamAgent, teamTool } from "./agent.js";
import { assess } from "./judge.js";
import { currentTeam } from "./state.js";

/** A manager's wish to stop is not enough: the judge must be content, or searching must have run dry. */
async function finish(): Promise<string> {
  const team = currentTeam();
  const assessment = await assess();
  if (assessment.sufficient) team.ending = "sufficient";
  else if (team.isSearchedOut) team.ending = "no-new-evidence";
  return team.ending
    ? "The report will be written."
    : `Too early to report: search first. ${describeAssessment(assessment)}`;
}

export function createReportAgent(): TeamAgent {
  const description =
    "ends the research and has the report written, once the evidence is enough or searches find nothing new";
  return {
    name: "reporter",
    description,
    instructions: INSTRUCTIONS.reporter,
    tools: [teamTool({ name: "write_report", description, parameters: z.object({}), execute: finish, endsTurn: true })],
    unaided: finish,
  };
}
