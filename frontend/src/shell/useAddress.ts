import { useSearchParams } from "react-router-dom";

/** A view's state, which is the query of its address. Each change is a step for Back. */
export function useAddress() {
  const [address, setAddress] = useSearchParams();

  function go(next: URLSearchParams) {
    if (String(next) !== String(address)) setAddress(next, { preventScrollReset: true });
  }

  function set(name: string, values: string[]) {
    const others = [...address].filter(([key]) => key !== name);
    go(new URLSearchParams([...others, ...values.map((value) => [name, value])]));
  }

  /** A name without a value leaves the address. */
  function setAll(values: Record<string, string | undefined>) {
    const others = [...address].filter(([key]) => !(key in values));
    const given = Object.entries(values).flatMap(([key, value]) => (value ? [[key, value]] : []));
    go(new URLSearchParams([...others, ...given]));
  }

  return { address, go, set, setAll };
}
