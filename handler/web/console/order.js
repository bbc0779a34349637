import { get, withQuery } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/language.js';
import { live } from '../lib/live.js';
import { orderStatuses, Status } from '../lib/states.js';
import { price } from '../lib/ticket.js';
import { moment, period } from '../lib/time.js';
import { badge, facts } from '../lib/widgets.js';
import { timeline } from './history.js';
import { heading, link } from './layout.js';
import { orderActions, payTypes } from './order-actions.js';
import { shopName } from './staff.js';

export const orderScreen = ({ id }) =>
  live({ load: () => Promise.all([get(`admin/orders/${id}`), get(`admin/orders/${id}/history`)]), draw, everyMs: 5000 });

function draw([order, events], refresh) {
  return [
    heading(t('Order', '订单详情'), orderActions(order, ['pay', 'undo-payment', 'undo-redemption', 'cancel', 'refund', 'complete-refund'], refresh)),
    h('div.split',
      h('section.card', facts([
        [t('Order number', '订单号'), h('code', order.id)],
        [t('Status', '状态'), badge(orderStatuses[order.status])],
        [t('Voucher', '优惠券'), link(`vouchers/${order.voucherId}`, order.title)],
        [t('Shop', '店铺'), shopName(order.shopId)],
        [t('Shopper', '顾客'), link(withQuery('orders', { userId: order.userId }), order.externalId ?? String(order.userId))],
        [t('Price', '金额'), price(order.amount)],
        [t('Pay by', '支付截止'), order.status === Status.unpaid && order.payDeadline && moment(order.payDeadline)],
        [t('Paid with', '支付方式'), payTypes.get(order.payType)],
        [t('Transaction', '交易号'), order.transactionId],
        [t('Valid', '使用期限'), period(order.useBeginTime, order.useEndTime)],
        [t('Redeemed in', '核销门店'), shopName(order.redeemShopId)],
      ])),
      h('section.card.stack', h('h2', t('History', '订单历史')), timeline(events))),
  ];
}
