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

  return { address, go, set };
}
