import jStat from "jstat";

/** The two-sided p of a z statistic, or of a t statistic if `df` is given. */
export function twoSidedP(statistic: number, df?: number): number {
  if (df === undefined) return Math.min(1, 2 * jStat.normal.cdf(-Math.abs(statistic), 0, 1));
  return jStat.ibeta(df / (df + statistic ** 2), df / 2, 0.5);
}

export const t95 = (df: number): number => jStat.studentt.inv(0.975, df);
export const chiSquareP = (q: number, df: number): number =>
  df > 0 && q > 0 ? Math.max(0, 1 - jStat.chisquare.cdf(q, df)) : 1;
export const chiSquareQuantile = (p: number, df: number): number => jStat.chisquare.inv(p, df);
export const logGamma = (x: number): number => jStat.gammaln(x);
