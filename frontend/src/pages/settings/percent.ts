export const toPercent = (fraction?: number | null) =>
  fraction ? String(Number((100 * fraction).toPrecision(6))) : "";

export const fromPercent = (text: string) => (text ? Number(text) / 100 : null);

export const PERCENT_INPUT = {
  type: "number",
  step: "any",
  min: 0.1,
  max: 10_000,
  placeholder: "default",
};
