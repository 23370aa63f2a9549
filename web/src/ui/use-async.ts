import { useCallback, useEffect, useRef, useState } from "react";

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export type Loaded<T> = { value?: T; error?: string; reload: () => void };

/** Calls `load` at first and whenever it changes. The last value stays in view during a reload. */
export function useLoad<T>(load: () => Promise<T>): Loaded<T> {
  const [state, setState] = useState<Omit<Loaded<T>, "reload">>({});
  const latest = useRef(0);
  const reload = useCallback(() => {
    const call = ++latest.current;
    setState(({ value }) => ({ value }));
    load().then(
      (value) => call === latest.current && setState({ value }),
      (error) => call === latest.current && setState({ error: messageOf(error) }),
    );
  }, [load]);
  useEffect(reload, [reload]);
  return { ...state, reload };
}

export type Action = { busy: boolean; error?: string; perform: (work: () => Promise<unknown>) => Promise<void> };

/** One piece of work at a time, so that a double click starts one run. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "perform">>({ busy: false });
  async function perform(work: () => Promise<unknown>): Promise<void> {
    if (state.busy) return;
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: messageOf(error) });
    }
  }
  return { ...state, perform };
}
