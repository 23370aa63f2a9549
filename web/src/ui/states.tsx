import { type ReactNode, useEffect, useRef } from "react";
import type { Loaded } from "./use-async.js";

export function Problem({ children }: { children: ReactNode }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (children) box.current?.scrollIntoView({ block: "nearest" });
  }, [children]);
  if (!children) return null;
  return (
    <div className="shell-notice bad no-print" role="alert" ref={box}>
      {children}
    </div>
  );
}

export function Loading({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="shell-loading" role="status">
      {children}
    </p>
  );
}

export function Empty({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="shell-empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

type AwaitedProps<T> = { loaded: Loaded<T>; what: string; children: (value: T) => ReactNode };

export function WhenLoaded<T>({ loaded, what, children }: AwaitedProps<T>): ReactNode {
  if (loaded.value !== undefined) return children(loaded.value);
  if (loaded.error === undefined) return <Loading>Loading {what}…</Loading>;
  return (
    <div className="shell-notice bad" role="alert">
      <strong>Could not load {what}.</strong>
      <p>{loaded.error}</p>
      <button type="button" className="button" onClick={loaded.reload}>
        Try again
      </button>
    </div>
  );
}
