// Numbers as people type and read them.

/** Takes a decimal comma too. Returns what is wrong with it, if it is no number. */
export function parseNumber(typed: string): number | string {
  const text = typed.normalize('NFKC').trim().replace('−', '-');
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text))
    return `Is that ${text.replace(',', '')} or ${text.replace(',', '.')}? Type one of those.`;
  const isDecimal = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(text);
  const number = isDecimal ? Number(text.replace(',', '.')) : NaN;
  return Number.isFinite(number) ? number : 'Type a number, such as 0.25.';
}

/** Without an exponent, which a narrow box would hide. */
export function showNumber(value: number): string {
  return `${Number(value.toFixed(6))}`;
}
