/** Plotly reads tags, entities and `%{templates}` in every label. This keeps them as text. */
export function escapeLabel(text: string): string {
  return text.replace(/[&<>%$]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export const hoverBox = (lines: string[]) => lines.filter(Boolean).map(escapeLabel).join("<br>");
