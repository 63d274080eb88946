export const shortHash = (hash: string) => hash.slice(0, 7);

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`;

export function clipped(text: string, length: number): string {
  const characters = [...text];
  return characters.length <= length ? text : `${characters.slice(0, length - 1).join("")}…`;
}

export const formatJson = (value: unknown) =>
  typeof value === "string" ? value : JSON.stringify(value);

/** In UTC, so that a pasted link reads the same at every site. */
export const formatMoment = (moment: string) =>
  `${new Date(moment).toISOString().slice(0, 16).replace("T", " ")} UTC`;

/** Puts "bytes=64" before "bytes=1024". */
export const compareNaturally = new Intl.Collator("en", { numeric: true }).compare;

export const shellWord = (text: string) =>
  /^[\w.+/@:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
