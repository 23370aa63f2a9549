import { analyseWithCode, tableFault } from "../analysis/model-analysis.js";
import { columnsOf } from "../analysis/table-columns.js";
import { ConfigurationError, DeepCriticalError, InputError } from "../domain/errors.js";
import type { Table, TableRow } from "../domain/sandbox.js";
import type { WrittenAnalysis } from "../domain/written-analysis.js";
import { redact } from "../io/secrets.js";
import { createModels } from "../models/create-model.js";
import { configuredModel, HOW_TO_SET_A_MODEL } from "./model-settings.js";
import { sandboxFor } from "./sandbox.js";
import { loadSettings, type Settings, secretsIn } from "./settings.js";

type Options = { signal?: AbortSignal; onWarning?: (warning: string) => void };

/**
 * Has the configured model analyse the rows in the configured sandbox. Throws `ConfigurationError` if either cannot be
 * had, `InputError` for an unusable task or table, and `DeepCriticalError` if no code passed the checks.
 */
export async function analyseTable(
  task: string,
  rows: Table,
  settings: Settings = loadSettings(),
  { signal, onWarning }: Options = {},
): Promise<WrittenAnalysis> {
  if (!task.trim()) throw new InputError('Say which analysis is wanted, such as "meta-regression on year".');
  const config = configuredModel(settings);
  if (!config) {
    const fix = settings.LLM_PROVIDER === "none" ? "Change LLM_PROVIDER, which is none." : HOW_TO_SET_A_MODEL;
    throw new ConfigurationError(`This analysis is written by a model, and none is set. ${fix}`);
  }
  const table = withNumbersRead(rows);
  const fault = tableFault(table);
  if (fault) throw new InputError(`A model-written analysis cannot be made. ${fault}`);

  const brief = { task: task.trim(), table };
  const outcome = await analyseWithCode(brief, createModels(config), await sandboxFor(settings), { signal });
  signal?.throwIfAborted();
  const warnings = outcome.warnings.map((warning) => redact(warning, secretsIn(settings)));
  if (!outcome.analysis) throw new DeepCriticalError(warnings.join(" "));
  for (const warning of warnings) onWarning?.(warning);
  return outcome.analysis;
}

/** A file's cells come as text. Empty ones become null, and a column that holds only numbers becomes numbers. */
function withNumbersRead(rows: Table): Table {
  const table: TableRow[] = rows.map(() => ({}));
  for (const column of columnsOf(rows)) {
    const cells = rows.map(({ [column]: cell = null }) => (typeof cell === "string" ? cell.trim() || null : cell));
    const numeric = cells.every((cell) => typeof cell !== "boolean" && Number.isFinite(Number(cell)));
    for (const [index, row] of table.entries()) {
      const cell = cells[index] ?? null;
      row[column] = numeric && cell !== null ? Number(cell) : cell;
    }
  }
  return table;
}
