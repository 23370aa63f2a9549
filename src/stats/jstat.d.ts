declare module "jstat" {
  const jStat: {
    gammaln(x: number): number;
    ibeta(x: number, a: number, b: number): number;
    normal: { cdf(x: number, mean: number, sd: number): number };
    studentt: { inv(p: number, df: number): number };
    chisquare: { cdf(x: number, df: number): number; inv(p: number, df: number): number };
  };
  export default jStat;
}
