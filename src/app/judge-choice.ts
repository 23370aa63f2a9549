export const JUDGE_CHOICES = ["auto", "model", "huggingface", "builtin", "mock"] as const;
export type JudgeChoice = (typeof JUDGE_CHOICES)[number];
