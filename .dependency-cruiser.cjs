// Top to bottom. A folder may import from its own layer and those below it.
const layers = [
  ["cli", "server", "mcp", "index\\.ts"],
  ["app"],
  ["research", "agents", "runs"],
  ["planning", "judges", "analysis", "report", "prompts", "trials", "repurposing"],
  ["sources", "models", "library", "sandbox"],
  ["evidence", "appraisal", "stats", "plots", "formats"],
  ["io", "text"],
  ["domain"],
];
const inLayers = (selected) => `^src/(${selected.flat().join("|")})(/|$)`;

module.exports = {
  forbidden: [
    ...layers.slice(1).map((layer, above) => ({
      name: `imports-point-down-from-${layer[0]}`,
      severity: "error",
      from: { path: inLayers([layer]) },
      to: { path: inLayers(layers.slice(0, above + 1)) },
    })),
    {
      name: "knowledge-is-pure",
      comment: "No network and no database.",
      severity: "error",
      from: { path: "^src/(evidence|appraisal|stats|plots|formats|text)/" },
      to: { path: "^src/io/" },
    },
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
    { name: "no-orphans", severity: "error", from: { orphan: true, pathNot: "\\.d\\.ts$" }, to: {} },
    {
      name: "no-dev-dependencies",
      severity: "error",
      from: {},
      to: { dependencyTypes: ["npm-dev"], dependencyTypesNot: ["npm-peer"] },
    },
  ],
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};
