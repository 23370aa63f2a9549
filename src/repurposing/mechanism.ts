import type { Candidate, Landscape, Lead } from "../domain/repurposing.js";
import { capitalise, countOf } from "../text/phrases.js";
import { changeBy, type Wanted } from "./direction.js";
import { APPROVAL } from "./stages.js";
import { describeSupport } from "./target-score.js";

type Mechanism = Pick<
  Candidate,
  "targets" | "chain" | "direction" | "directionReason" | "mechanismScore" | "mechanismReasoning"
>;

const WRONG_WAY_SHARE = 0.2;
const MOST_FROM_LABORATORY = 3;

/** Judged by the drug's best linked target. `laboratory` counts its studies in animals or cells that show a benefit. */
export function assessMechanism(
  lead: Lead,
  { targets, disease, basis }: Landscape,
  wanted: ReadonlyMap<string, Wanted>,
  laboratory: number,
): Mechanism {
  const linked = targets.filter(({ symbol }) => lead.actions.some(({ target }) => target === symbol));
  const symbols = [...new Set([...linked.map(({ symbol }) => symbol), ...lead.actions.map(({ target }) => target)])];
  const [best] = linked;
  const action = lead.actions.find(({ target }) => target === symbols[0]);
  const start = action ? [lead.name, `${action.target} (${action.text ?? "action not known"})`] : [];
  const fromLaboratory = Math.min(laboratory, MOST_FROM_LABORATORY);
  const studies = `${countOf(laboratory, "study", "studies")} in animals or cells reporting a benefit`;
  if (!best) {
    const gap =
      basis === "literature"
        ? "Its targets were not looked up."
        : "None of its known targets is among those linked to the disease by evidence other than known drugs.";
    return {
      targets: symbols,
      chain: action ? [...start, "no independent link to the disease found"] : [],
      direction: "unknown",
      directionReason: "No target links it to the disease.",
      mechanismScore: fromLaboratory,
      mechanismReasoning: laboratory > 0 ? `${gap} The score rests on ${studies}.` : gap,
    };
  }
  const does = changeBy(lead, best.symbol);
  const known = wanted.get(best.symbol);
  // An approved drug is no precedent for itself.
  const isOwnPrecedent = known?.isPrecedent && lead.stageHere === APPROVAL;
  const { change, reason = `no genetic evidence gives a direction for ${best.symbol}` } =
    (!isOwnPrecedent && known) || {};
  const direction = does && change ? (does === change ? "right" : "wrong") : "unknown";
  const acts = does ? `the drug would ${does} it` : "the drug's action is not known to raise or lower it";
  const score = direction === "wrong" ? 10 * best.score * WRONG_WAY_SHARE : Math.max(10 * best.score, fromLaboratory);
  const reasons = [
    `${best.symbol} scores ${best.score.toFixed(2)} without the evidence from known drugs.`,
    direction === "wrong" && "The score is cut to a fifth, as the drug acts the wrong way.",
    direction !== "wrong" && fromLaboratory > 10 * best.score && `The score rests on ${studies}.`,
  ];
  return {
    targets: symbols,
    chain: [...start, `${disease.names[0]} (${describeSupport(best)})`],
    direction,
    directionReason: `${capitalise(reason)}; ${acts}.`,
    mechanismScore: Math.round(10 * score) / 10,
    mechanismReasoning: reasons.filter(Boolean).join(" "),
  };
}
