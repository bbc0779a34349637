import { get, withQuery } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { count, t } from '../lib/language.js';
import { live } from '../lib/live.js';
import { money } from '../lib/money.js';
import { isSale, kindOf, kinds, orderStatuses, stateNow, Status, voucherStates } from '../lib/states.js';
import { price, terms, timeLeft } from '../lib/ticket.js';
import { badge } from '../lib/widgets.js';
import { salesChart } from './chart.js';
import { controls } from './controls.js';
import { link } from './layout.js';
import { shopName } from './staff.js';

export const saleScreen = ({ id }) =>
  live({ load: () => Promise.all([get(`admin/vouchers/${id}`), get(`admin/vouchers/${id}/stats`)]), draw, everyMs: 2000, ticks: true });

function draw([voucher, stats], refresh) {
  return [
    h('header.heading',
      h('p.muted', [shopName(voucher.shopId), kinds[kindOf(voucher)], price(voucher.payValue)].filter(Boolean).join(' · ')),
      h('h1', voucher.title),
      h('div.row.eyebrow', badge(voucherStates[stateNow(voucher)]), timeLeft(voucher))),
    controls(voucher, refresh),
    figures(voucher, stats),
    h('div.split',
      h('section.card.stack', h('h2', t('Orders over time', '下单趋势')), salesChart(stats)),
      h('section.card.stack', h('h2', t('By status', '订单状态')), byStatus(voucher, stats))),
    h('section.card.stack',
      h('h2', t('Terms', '活动设置')),
      terms(voucher),
      h('div.row.links',
        h('a', { href: `./#/voucher/${voucher.id}`, target: '_blank' }, t('Open its shop page', '打开顾客页面')),
        link(withQuery('activity', { voucherId: voucher.id }), t('Who changed what', '查看操作记录')))),
  ];
}

function figures(voucher, stats) {
  const figure = (label, value, ...more) => h('div.card.figure', h('span.muted', label), h('strong', value), more);
  const { stock, totalStock, waiting } = voucher;
  return h('div.figures',
    isSale(voucher) && figure(t('Stock left', '剩余库存'), [count(stock), h('small.muted', ` / ${count(totalStock)}`)], h('progress', { value: stock, max: totalStock })),
    figure(t('Orders', '订单数'), count(stats.orders)),
    figure(t('Takings', '实收金额'), money(stats.revenue)),
    isSale(voucher) && figure(kindOf(voucher) === 'draw' ? t('In the draw', '抽签人数') : t('Waiting', '候补人数'), count(waiting ?? 0)));
}

function byStatus(voucher, stats) {
  return h('div.tally', Object.entries(Status).map(([name, status]) => {
    const [label, tone] = orderStatuses[status];
    return h(`a.${tone}`, { href: `#/${withQuery('orders', { voucherId: voucher.id, status })}` },
      h('span', label), h('progress', { value: stats[name], max: stats.orders, 'aria-hidden': 'true' }), h('b', count(stats[name])));
  }));
}
