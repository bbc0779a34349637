import { h } from './dom.js';
import { count, t } from './language.js';
import { money } from './money.js';
import { isSale, kindOf, kinds, stateNow, voucherStates } from './states.js';
import { countdown, duration, period } from './time.js';
import { facts } from './widgets.js';

// ticket is the shape of every voucher and order: a stub with the money, and a body.
export const ticket = ({ key, look, stub }, ...body) => h(`article.ticket.${look}`, { 'data-key': key }, h('div.stub', stub), h('div.body', body));

export const amount = (text) => h(text.length > 6 ? 'strong.amount.long' : 'strong.amount', text);

export const price = (minor) => (minor ? money(minor) : t('Free', '免费'));

export const stamp = ([label, tone]) => h(`span.stamp.${tone}`, label);

// voucherTicket is a voucher as shoppers see it.
export function voucherTicket(voucher, { href, action } = {}) {
  const state = stateNow(voucher);
  const kind = kindOf(voucher);
  const open = isOpen(state);
  const stub = [amount(price(voucher.payValue)), h('span', t(`worth ${money(voucher.actualValue)}`, `价值 ${money(voucher.actualValue)}`))];
  return ticket({ key: voucher.id, look: open ? kind : 'spent', stub },
    h('div.row.between.eyebrow', h('span', kinds[kind]), open ? timeLeft(voucher) : stamp(voucherStates[state])),
    h('h3', href ? h('a', { href }, voucher.title) : voucher.title),
    h('p.muted', voucher.subTitle),
    h('div.row.end.foot', h('div.supply', supply(voucher)), action));
}

export function terms(voucher) {
  return facts([
    [t('On sale', '活动时间'), period(voucher.beginTime, voucher.endTime)],
    [t('Valid', '使用期限'), period(voucher.useBeginTime, voucher.useEndTime)],
    [t('Limit', '限购'), voucher.perUserLimit && t(`${voucher.perUserLimit} per shopper`, `每人 ${voucher.perUserLimit} 张`)],
    [t('Time to pay', '支付时限'), voucher.payWithinSeconds && duration(voucher.payWithinSeconds)],
    [t('Rules', '使用规则'), voucher.rules],
  ]);
}

const isOpen = (state) => state === 'on_sale' || state === 'not_started';

export function timeLeft(voucher) {
  const state = stateNow(voucher);
  const [label, time] = state === 'not_started' ? [t('Starts in', '距开始'), voucher.beginTime] : [t('Ends in', '距结束'), voucher.endTime];
  return isOpen(state) && time && timer(label, time);
}

export const timer = (label, time) => h('span.timer', { role: 'timer' }, label, ' ', h('b', countdown(time)));

function supply(voucher) {
  const { stock, totalStock, waiting = 0 } = voucher;
  if (!isSale(voucher)) return null;
  if (kindOf(voucher) === 'draw') return t(`${count(totalStock)} to win · ${count(waiting)} entered`, `${count(totalStock)} 个名额 · ${count(waiting)} 人参与`);
  if (waiting) return t(`${count(waiting)} waiting`, `${count(waiting)} 人候补`);
  return [
    t(`${count(stock)} of ${count(totalStock)} left`, `剩余 ${count(stock)}/${count(totalStock)}`),
    h('progress', { value: stock, max: totalStock, 'aria-hidden': 'true' }),
  ];
}
