import { z } from "zod";

const Count = z.number().int().nonnegative();
const Size = z.number().int().positive();

/** People with the event, and people analysed: T for the intervention, C for the comparator. */
export const CountsSchema = z
  .object({ eventsT: Count, nT: Size, eventsC: Count, nC: Size })
  .refine(({ eventsT, nT, eventsC, nC }) => eventsT <= nT && eventsC <= nC, "An arm has more events than people");
export type Counts = z.infer<typeof CountsSchema>;

export const ReportedRatioSchema = z
  .object({
    measure: z.enum(["RR", "OR", "HR"]),
    value: z.number().positive(),
    low: z.number().positive(),
    high: z.number().positive(),
  })
  .refine(({ value, low, high }) => low <= value && value <= high && low < high, "The interval must hold the ratio")
  .describe("Intervention over comparator, with its 95% interval");
export type ReportedRatio = z.infer<typeof ReportedRatioSchema>;

export const FigureQuoteSchema = z.object({
  text: z.string().describe("Stands word for word in the record's content or in one of its passages"),
  location: z.string().describe('Such as "Abstract", "Table 2", "page 4" or "Posted results"'),
});
export type FigureQuote = z.infer<typeof FigureQuoteSchema>;

/** One study's result for one comparison and outcome. It has counts, a ratio or both. */
export const FiguresSchema = z
  .object({
    evidenceId: z.string(),
    counts: CountsSchema.optional(),
    ratio: ReportedRatioSchema.optional(),
    outcome: z.string().describe("As the study words it"),
    timePoint: z.object({ text: z.string(), days: z.number() }).optional().describe("Absent unless stated"),
    comparator: z.string().describe("The comparator arm's name in the study"),
    quotes: z.array(FigureQuoteSchema).min(1).describe("The result first, then any that give the arms' sizes"),
    derived: z.boolean().describe("A count was worked out from a percentage and the size of its arm"),
    origin: z.enum(["text", "table", "registry", "model"]),
  })
  .refine(({ counts, ratio }) => counts ?? ratio, "Needs counts or a ratio");
export type Figures = z.infer<typeof FiguresSchema>;
