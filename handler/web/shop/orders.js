import { h } from '../lib/dom.js';
import { t } from '../lib/language.js';
import { money } from '../lib/money.js';
import { paged } from '../lib/paged.js';
import { orderStatuses, Status } from '../lib/states.js';
import { amount, stamp, ticket, timer } from '../lib/ticket.js';
import { moment } from '../lib/time.js';
import { notice } from '../lib/widgets.js';
import { forShoppers } from './login.js';

const looks = { [Status.unpaid]: 'rush', [Status.paid]: 'ordinary' };
const nextSteps = { [Status.unpaid]: t('How to pay', '去支付'), [Status.paid]: t('Show code', '出示核销码') };

export const ordersScreen = forShoppers(() => [
  h('h1', t('My orders', '我的订单')),
  paged({
    path: 'voucher-order',
    draw: (orders) => h('div.tickets', orders.map((order) =>
      orderTicket(order, h('a.button', { href: `#/orders/${order.id}` }, nextSteps[order.status] ?? t('Details', '详情'))))),
    empty: notice(t('No orders yet', '还没有订单'), t('What you buy is kept here, with its code.', '买到的券和核销码都会在这里。'),
      h('a.button.primary', { href: '#/' }, t('See the offers', '去看看优惠'))),
    everyMs: 10_000,
    ticks: true,
  }),
]);

export function orderTicket(order, action) {
  const due = order.status === Status.unpaid && order.payDeadline;
  return ticket({ key: order.id, look: looks[order.status] ?? 'spent', stub: [h('span', t('worth', '价值')), amount(money(order.actualValue))] },
    h('div.row.between.eyebrow', h('span', moment(order.createTime)), stamp(orderStatuses[order.status])),
    h('h3', h('a', { href: `#/voucher/${order.voucherId}` }, order.title)),
    h('div.row.end.foot',
      h('div.supply', due && timer(t('Pay within', '剩余支付时间'), due)),
      action));
}
