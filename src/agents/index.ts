export { type Agent, type AgentTool, createAgent } from "./agent.js";
export { createAnalysisAgent } from "./analyst.js";
export { createHypothesisAgent } from "./hypothesiser.js";
export { createJudgeAgent } from "./judge.js";
export { createReportAgent } from "./reporter.js";
export { createSearchAgent } from "./searcher.js";
