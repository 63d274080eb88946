import { useEffect, useState } from "react";

/** State that outlives its form within this tab, as when a sign-in ends and is made again. */
export function useDraft<Item>(name: string) {
  const [key] = useState(`draft ${location.pathname} ${name}`);
  const [items, setItems] = useState<Item[]>(() => JSON.parse(sessionStorage.getItem(key) ?? "[]"));
  const [wasRestored] = useState(items.length > 0);
  useEffect(() => {
    if (items.length > 0) sessionStorage.setItem(key, JSON.stringify(items));
    else sessionStorage.removeItem(key);
  }, [key, items]);
  return [items, setItems, wasRestored] as const;
}
