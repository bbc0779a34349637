import { get } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { field, input, select, submitButton } from '../lib/form.js';
import { t } from '../lib/language.js';
import { live } from '../lib/live.js';
import { paged } from '../lib/paged.js';
import { orderStatuses } from '../lib/states.js';
import { price } from '../lib/ticket.js';
import { fromDays, moment } from '../lib/time.js';
import { badge, notice } from '../lib/widgets.js';
import { exportButton } from './export.js';
import { filters, heading, link, shopFilter, table, twoLines } from './layout.js';
import { shopName } from './staff.js';

export const orderLink = (id) => link(`orders/${id}`, h('code', id));

export const orderNumber = (typed) => typed.normalize('NFKC').replace(/[\s#-]/g, '');

const columns = [
  [t('Order', '订单'), (order) => twoLines(orderLink(order.id), moment(order.createTime))],
  [t('Voucher', '优惠券'), (order) => twoLines(order.title, shopName(order.shopId))],
  [t('Shopper', '顾客'), (order) => order.externalId ?? String(order.userId)],
  [t('Price', '金额'), (order) => price(order.amount)],
  [t('Status', '状态'), (order) => badge(orderStatuses[order.status])],
];

export function ordersScreen({ query }) {
  const { orderId, ...filter } = { ...query, ...fromDays(query) };
  const draw = (orders) => table(orders, columns);
  const empty = Object.keys(query).length
    ? notice(t('No order matches', '没有符合条件的订单'), null, h('a.button', { href: '#/orders' }, t('Clear the search', '清除条件')))
    : notice(t('No orders yet', '还没有订单'), t('Each appears here the moment that it is made.', '顾客下单后会立即显示在这里。'));
  return [
    heading(t('Orders', '订单'), exportButton(filter)),
    search(query),
    orderId
      ? live({ load: async () => [await get(`admin/orders/${encodeURIComponent(orderNumber(orderId))}`)], draw })
      : paged({ path: 'admin/orders', query: filter, draw, empty }),
  ];
}

function search(query) {
  const text = (label, name, attributes) => field(label, input(name, { value: query[name], ...attributes }));
  const statuses = Object.entries(orderStatuses).map(([status, [label]]) => [status, label]);
  return filters('orders',
    text(t('Order number', '订单号'), 'orderId', { inputmode: 'numeric' }),
    text(t('Phone', '手机号'), 'phone', { type: 'tel' }),
    text(t('Account on your site', '外部账号'), 'externalId'),
    field(t('Status', '状态'), select('status', [['', t('Any', '全部')], ...statuses], query.status)),
    shopFilter(query.shopId),
    query.voucherId && text(t('Voucher number', '优惠券编号'), 'voucherId'),
    query.userId && text(t('Shopper number', '顾客编号'), 'userId'),
    text(t('From', '开始日期'), 'from', { type: 'date' }),
    text(t('To', '结束日期'), 'to', { type: 'date' }),
    submitButton(t('Search', '搜索'), 'plain'));
}
