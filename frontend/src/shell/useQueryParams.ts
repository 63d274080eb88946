import { useSearchParams } from "react-router-dom";

/** A view's state, kept in the URL's query string. Each change adds a browser history entry. */
export function useQueryParams() {
  const [urlParams, setUrlParams] = useSearchParams();

  function go(next: URLSearchParams) {
    if (String(next) !== String(urlParams)) setUrlParams(next, { preventScrollReset: true });
  }

  function set(name: string, values: string[]) {
    const others = [...urlParams].filter(([key]) => key !== name);
    go(new URLSearchParams([...others, ...values.map((value) => [name, value])]));
  }

  /** A name without a value is removed from the URL. */
  function setAll(values: Record<string, string | undefined>) {
    const others = [...urlParams].filter(([key]) => !(key in values));
    const given = Object.entries(values).flatMap(([key, value]) => (value ? [[key, value]] : []));
    go(new URLSearchParams([...others, ...given]));
  }

  return { urlParams, go, set, setAll };
}
