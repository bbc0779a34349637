// The service counts in minor units. People read and type major ones.
import { locale } from './language.js';
import { site } from './site.js';

const formats = [];

function format(digits) {
  return (formats[digits] ??= new Intl.NumberFormat(locale, {
    style: 'currency', currency: site.currency, currencyDisplay: 'narrowSymbol', minimumFractionDigits: digits, maximumFractionDigits: digits,
  }));
}

export const major = (minor) => minor / 10 ** site.minorDigits;

export const money = (minor) => format(Number.isInteger(major(minor)) ? 0 : site.minorDigits).format(major(minor));

export const currencySign = () => format(0).formatToParts(0).find((part) => part.type === 'currency').value;

// parseMoney reads "80", "¥1,280.50" or "８０元". It gives undefined for what could mean two amounts, such as "80,50".
export function parseMoney(typed) {
  const text = typed.normalize('NFKC').toUpperCase().replace('。', '.')
    .replace(site.currency, '').replace(currencySign().toUpperCase(), '').replace(/[元块]\s*$/, '').trim();
  const [, whole, fraction = ''] = text.match(/^(\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d*))?$/) ?? [];
  if (!(whole || fraction) || fraction.length > site.minorDigits) return undefined;
  return Number(whole.replaceAll(',', '') + fraction.padEnd(site.minorDigits, '0'));
}
