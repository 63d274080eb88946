export function summarise(samples: number[]) {
  const sorted = [...samples].sort((a, b) => a - b);
  const at = (index: number) => sorted.at(index) ?? NaN;
  const middle = (sorted.length - 1) / 2;
  return { low: at(0), median: (at(Math.floor(middle)) + at(Math.ceil(middle))) / 2, high: at(-1) };
}
