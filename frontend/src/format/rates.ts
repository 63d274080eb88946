import type { Rate } from "../api/types";

const whole = (count: number) => count.toLocaleString("en-US");

/** "7 of 20 launches". */
export function describeShare(rate: Rate, side: "before" | "after"): string {
  const [hits = 0, total = 0] = rate[side];
  return `${whole(hits)} of ${whole(total)} ${total === 1 ? SINGULAR[rate.of] : rate.of}`;
}

const SINGULAR = { samples: "sample", launches: "launch" };

export const isIntermittent = (rate: Rate | null) =>
  rate !== null && rate.after[0] !== rate.after[1];
