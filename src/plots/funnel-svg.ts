import { isRatio, type MetaResult } from "../domain/analysis.js";
import { EGGER_FROM_STUDIES } from "../stats/diagnostics.js";
import { toAnalysisScale, toNaturalScale, Z_95 } from "../stats/scale.js";
import { eggerLine, formatInterval, MEASURE_NAMES, noEffect, studyCount } from "../stats/wording.js";
import { capitalise } from "../text/phrases.js";
import { axisOver, linearTicks, tickLabel } from "./axis.js";
import * as svg from "./svg.js";

const WIDTH = 600;
const LEFT = 76;
const PLOT_WIDTH = 490;
const PLOT_HEIGHT = 340;

/** Each study's effect against its standard error, with the 95% region about the pooled estimate. */
export function funnelSvg(result: MetaResult, options: svg.PlotOptions = {}): string {
  const { measure, studies } = result;
  const errorTicks = linearTicks(0, 1.03 * Math.max(...studies.map(({ se }) => se)), 8);
  const deepest = errorTicks.at(-1) ?? 1;
  const centre = toAnalysisScale(result.estimate, measure);
  const [low, high] = [centre - Z_95 * deepest, centre + Z_95 * deepest];
  const effects = studies.map(({ estimate }) => toAnalysisScale(estimate, measure));
  const axis = axisOver(Math.min(low, ...effects), Math.max(high, ...effects), measure);

  const title = svg.titleBlock(options.title, WIDTH);
  const top = title.bottom + 6;
  const bottom = top + PLOT_HEIGHT;
  const x = (value: number): number => LEFT + PLOT_WIDTH * axis.at(value);
  const y = (se: number): number => top + (PLOT_HEIGHT * se) / deepest;
  const region: [number, number][] = [
    [x(toNaturalScale(low, measure)), bottom],
    [x(result.estimate), top],
    [x(toNaturalScale(high, measure)), bottom],
  ];
  const points = studies.map((study) =>
    svg.element(
      "circle",
      {
        cx: x(study.estimate),
        cy: y(study.se),
        r: 3.5,
        fill: svg.ACCENT,
        "fill-opacity": 0.75,
        stroke: svg.INK,
        "stroke-width": 0.6,
      },
      svg.tooltip(`${study.label}: ${formatInterval(study, result)}`),
    ),
  );
  const errorName = `Standard error${isRatio(measure) ? ` of log ${measure}` : ""}`;
  const effectName = capitalise(MEASURE_NAMES[measure]) + (isRatio(measure) ? " (log scale)" : "");
  const parts = [
    ...title.parts,
    svg.polygon(region, { "fill-opacity": 0.07 }),
    svg.line(x(noEffect(measure)), top, x(noEffect(measure)), bottom, { "stroke-width": 0.75 }),
    svg.line(x(result.estimate), top, x(result.estimate), bottom, { ...svg.DASHED, stroke: svg.ACCENT }),
    svg.line(LEFT, top, LEFT, bottom),
    ...errorTicks.flatMap((tick) => [
      svg.line(LEFT - 4, y(tick), LEFT, y(tick)),
      svg.text(LEFT - 8, y(tick) + 4, tickLabel(tick), { ...svg.RIGHT, ...svg.SMALL }),
    ]),
    ...svg.horizontalAxis(axis, LEFT, PLOT_WIDTH, bottom),
    ...points,
    svg.text(-y(deepest / 2), svg.MARGIN + 8, errorName, { ...svg.CENTRED, transform: "rotate(-90)" }),
    svg.text(LEFT + PLOT_WIDTH / 2, bottom + 38, effectName, svg.CENTRED),
    svg.text(
      LEFT,
      bottom + 62,
      "Dashed: the pooled estimate. Shaded: where 95% of studies would fall by chance alone.",
      svg.SMALL,
    ),
    svg.text(LEFT, bottom + 78, svg.withMinus(asymmetry(result)), svg.SMALL),
  ];
  const description = `Funnel plot of ${studyCount(studies.length)}. ${asymmetry(result)}`;
  return svg.svgDocument({ width: WIDTH, height: bottom + 78 + svg.MARGIN, description }, parts, options);
}

function asymmetry({ egger, studies }: MetaResult): string {
  if (egger) return eggerLine(egger);
  return studies.length < EGGER_FROM_STUDIES
    ? `With fewer than ${EGGER_FROM_STUDIES} studies, asymmetry cannot be told from chance.`
    : "These studies are too alike for a test of asymmetry.";
}
