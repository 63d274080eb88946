import { useLayoutEffect, useRef } from "react";

const SLACK_PIXELS = 8;

/** Follows its end as it grows, unless the reader has scrolled up. */
export function Log({ children: text }: { children: string }) {
  const log = useRef<HTMLPreElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (isAtEnd.current) log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [text]);
  return (
    <pre
      className="log"
      tabIndex={0}
      ref={log}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        isAtEnd.current = scrollHeight - scrollTop - clientHeight < SLACK_PIXELS;
      }}
    >
      {text}
    </pre>
  );
}
