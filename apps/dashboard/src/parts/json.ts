const LINE_LENGTH = 64;

/** JSON for reading: whatever fits on a line stays on one. */
export function asJson(value: unknown, indent = ''): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? '';
  const inner = `${indent}  `;
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const parts = Object.entries(value).map(
    ([key, part]) => (open === '[' ? '' : `${JSON.stringify(key)}: `) + asJson(part, inner),
  );
  const line = open + parts.join(', ') + close;
  if (indent.length + line.length <= LINE_LENGTH) return line;
  return `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${close}`;
}
