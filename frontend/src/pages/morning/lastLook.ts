import { useState } from "react";
import { useQueryParams } from "../../shell/useQueryParams";

const DAY_MS = 24 * 3_600_000;

const isMoment = (text: string | null): text is string => !Number.isNaN(Date.parse(text ?? ""));

/** What this browser has read up to, unless the URL gives `since`. At first, a day ago. */
export function useLastLook(project: string) {
  const key = `last look at ${project}`;
  const { urlParams, setAll } = useQueryParams();
  const [stored, setStored] = useState(() => {
    const earlier = localStorage.getItem(key);
    const moment = isMoment(earlier) ? earlier : new Date(Date.now() - DAY_MS).toISOString();
    // Also the first one, so that whoever stays away for a week misses nothing.
    localStorage.setItem(key, moment);
    return moment;
  });
  const asked = urlParams.get("since");

  function markAsRead(upTo: string) {
    localStorage.setItem(key, upTo);
    setStored(upTo);
    setAll({ since: undefined });
  }

  return { since: isMoment(asked) ? new Date(asked).toISOString() : stored, markAsRead };
}
