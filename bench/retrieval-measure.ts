export type Judged = { query: string; relevant: Record<string, number> };

export function ndcgAt10(ranked: readonly (string | undefined)[], { relevant }: Judged): number {
  const gain = (grades: number[]): number =>
    grades.slice(0, 10).reduce((sum, grade, place) => sum + grade / Math.log2(place + 2), 0);
  return gain(ranked.map((id) => relevant[id ?? ""] ?? 0)) / gain(Object.values(relevant).sort((a, b) => b - a));
}

export const mean = (values: readonly number[]): string =>
  (values.reduce((sum, value) => sum + value, 0) / values.length).toFixed(3);
