import { get, post } from '../lib/api.js';
import { ask } from '../lib/dialog.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/language.js';
import { live } from '../lib/live.js';
import { money } from '../lib/money.js';
import { Status } from '../lib/states.js';
import { price } from '../lib/ticket.js';
import { moment, period } from '../lib/time.js';
import { button, facts } from '../lib/widgets.js';
import { forShoppers } from './login.js';
import { shopHeading } from './offers.js';
import { orderTicket } from './orders.js';
import { qrCode } from './qr.js';

// The screen follows the till: it shows the code once the order is paid, and drops it once it is used.
export const orderScreen = forShoppers(({ id }) => {
  let last = {};

  async function load() {
    const order = await get(`voucher-order/${id}`);
    const shop = last.shop ?? (order.shopId && (await get(`shop/${order.shopId}`)));
    const qr = last.qr && last.order.redeemCode === order.redeemCode ? last.qr : await get(`voucher-order/${id}/qr`);
    return (last = { order, shop, qr });
  }

  const draw = ({ order, shop, qr }, refresh) => h('div.stack.narrow',
    shop && shopHeading(shop),
    orderTicket(order),
    pass(order, qr),
    h('div.card.terms', facts([
      [t('Order number', '订单号'), h('code', order.id)],
      [t('Price', '金额'), price(order.amount)],
      [t('Valid', '使用期限'), period(order.useBeginTime, order.useEndTime)],
      [t('Paid', '支付时间'), order.payTime && moment(order.payTime)],
      [t('Redeemed', '核销时间'), order.useTime && moment(order.useTime)],
      [t('Cancelled', '取消时间'), order.cancelTime && moment(order.cancelTime)],
      [t('Refunded', '退款时间'), order.refundTime && moment(order.refundTime)],
    ])),
    order.status === Status.unpaid && h('div.row.pager', button(t('Cancel this order', '取消订单'), () => cancel(order).then(refresh))));

  return live({ load, draw, everyMs: 3000, ticks: true });
});

function pass(order, qr) {
  const show = (title, text, hint) =>
    h('section.card.pass', { 'data-key': 'pass' }, h('h2', { 'aria-live': 'polite' }, title), qrCode(qr), h('code', text), h('p.muted', hint));
  switch (order.status) {
    case Status.unpaid:
      return show(t(`Pay ${money(order.amount)} at the till`, `请到收银台支付 ${money(order.amount)}`), order.id,
        t('Show this order number. Your redeem code appears here once you have paid.', '请出示此订单号，支付后这里会显示核销码。'));
    case Status.paid:
      return order.redeemCode && show(t('Show this at the till', '到店出示此码'), order.redeemCode,
        t('It works once, for whoever shows it. Keep it to yourself.', '核销码仅可使用一次，请勿泄露。'));
    default:
      return null;
  }
}

const cancel = (order) => ask({
  title: t('Cancel this order?', '确定取消订单？'),
  body: h('p', t('The voucher goes back on sale, and someone else may get it.', '取消后名额会被释放，可能被他人抢走。')),
  confirm: t('Cancel the order', '取消订单'),
  danger: true,
  run: () => post(`voucher-order/${order.id}/cancel`),
});
