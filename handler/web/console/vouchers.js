import { h } from '../lib/dom.js';
import { submitButton } from '../lib/form.js';
import { count, t } from '../lib/language.js';
import { money } from '../lib/money.js';
import { paged } from '../lib/paged.js';
import { isSale, kindOf, kinds, voucherStates } from '../lib/states.js';
import { price } from '../lib/ticket.js';
import { moment } from '../lib/time.js';
import { badge, notice } from '../lib/widgets.js';
import { filters, heading, link, shopFilter, table, twoLines } from './layout.js';
import { shopName } from './staff.js';

const columns = [
  [t('Voucher', '优惠券'), (v) => twoLines(h('b', link(`vouchers/${v.id}`, v.title)), `${kinds[kindOf(v)]} · ${shopName(v.shopId)}`)],
  [t('State', '状态'), (v) => badge(voucherStates[v.state])],
  [t('Price', '售价'), (v) => twoLines(price(v.payValue), t(`worth ${money(v.actualValue)}`, `价值 ${money(v.actualValue)}`))],
  [t('Left', '剩余'), (v) => isSale(v) && h('div.supply', `${count(v.stock)} / ${count(v.totalStock)}`, h('progress', { value: v.stock, max: v.totalStock }))],
  [t('On sale', '活动时间'), (v) => isSale(v) && twoLines(moment(v.beginTime), t(`to ${moment(v.endTime)}`, `至 ${moment(v.endTime)}`))],
];

export function vouchersScreen({ query }) {
  const byShop = shopFilter(query.shopId);
  return [
    heading(t('Vouchers', '优惠券'), h('a.button.primary', { href: '#/vouchers/new' }, t('Publish a voucher', '发布优惠券'))),
    byShop && filters('vouchers', byShop, submitButton(t('Show', '筛选'), 'plain')),
    paged({
      path: 'admin/vouchers',
      query,
      draw: (vouchers) => table(vouchers, columns),
      empty: notice(t('No vouchers yet', '还没有优惠券'), t('Publish one, and it is on the shop page at once.', '发布后会立即显示在顾客页面。')),
      everyMs: 5000,
    }),
  ];
}
