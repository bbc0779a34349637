// A sale at a mistyped price is gone in seconds, so the form asks again about one that looks odd.
import { ask } from '../lib/dialog.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/language.js';
import { major, money } from '../lib/money.js';
import { site } from '../lib/site.js';

// A slipped digit changes an amount tenfold; an honest offer seldom does fivefold.
const oddRatio = 5;

export async function confirmPrice(terms, before) {
  const doubt = doubtAbout(terms, before);
  const [pays, gets] = [money(terms.payValue), money(terms.actualValue)];
  return !doubt || ask({
    title: t('Is this price right?', '价格是否正确？'),
    body: [h('p.callout.warn', doubt), h('p', t(`Each shopper pays ${pays} and gets ${gets}.`, `每位顾客支付 ${pays}，可抵扣 ${gets}。`))],
    confirm: t('Yes, it is right', '确认无误'),
    danger: true,
  });
}

function doubtAbout({ title, payValue, actualValue }, before) {
  const inTitle = (title.normalize('NFKC').match(/\d+(\.\d+)?/g) ?? []).map(Number);
  const typedInMinorUnits = (amount) => site.minorDigits > 0 && !inTitle.includes(major(amount)) && inTitle.includes(major(major(amount)));
  if (payValue === 0) return t('This gives the voucher away.', '这张券将免费发放。');
  if (payValue > actualValue) return t('The price is more than the voucher is worth.', '售价高于面值。');
  if (payValue * oddRatio < actualValue) {
    const percent = Math.floor(100 - (100 * payValue) / actualValue);
    return t(`That is ${percent}% off.`, `优惠幅度达 ${percent}%。`);
  }
  if ([payValue, actualValue].some(typedInMinorUnits)) return t('The amounts are far larger than those in the title.', '金额远大于标题中的数字。');
  if (before && Math.max(payValue / before.payValue, before.payValue / payValue) > oddRatio) {
    return t(`The price was ${money(before.payValue)}.`, `原售价为 ${money(before.payValue)}。`);
  }
  return null;
}
