import { type ReactNode, useEffect, useRef } from "react";

/** Names the tab and takes the focus, as loading a new page would. */
export function Title({ children }: { children: string }): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = `${children} · DeepCritical`;
    heading.current?.focus({ preventScroll: true });
  }, [children]);
  return (
    <h1 className="shell-title" tabIndex={-1} ref={heading}>
      {children}
    </h1>
  );
}
