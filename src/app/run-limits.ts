export const DEFAULT_RUNS_AT_ONCE = 4;
export const DEFAULT_QUEUE_LENGTH = 100;
