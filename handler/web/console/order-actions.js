// What staff can do to one order, by the last part of its route. The till and the order's page share these.
import { post } from '../lib/api.js';
import { ask } from '../lib/dialog.js';
import { h } from '../lib/dom.js';
import { field, select } from '../lib/form.js';
import { t } from '../lib/language.js';
import { money } from '../lib/money.js';
import { Status } from '../lib/states.js';
import { button } from '../lib/widgets.js';
import { worksIn } from './staff.js';

export const payTypes = new Map([[4, t('Cash or other', '现金或其他')], [3, t('WeChat Pay', '微信')], [2, t('Alipay', '支付宝')], [1, t('Balance', '余额')]]);

const sold = (order, status) => order.status === status && worksIn(order.shopId);

const actions = {
  pay: {
    label: t('Mark as paid', '确认收款'),
    allowed: (order) => sold(order, Status.unpaid),
    effect: (amount) => t(`Take ${amount} from the shopper first. They then get their redeem code.`, `请先向顾客收取 ${amount}，确认后顾客会得到核销码。`),
    fields: () => field(t('Paid with', '支付方式'), select('payType', [...payTypes])),
    kind: 'primary',
  },
  'undo-payment': {
    label: t('Undo payment', '撤销收款'),
    allowed: (order) => sold(order, Status.paid) && order.paidAtTill,
    effect: () => t('The order is unpaid again, and its code stops working.', '订单将恢复为待支付，核销码随即失效。'),
  },
  'undo-redemption': {
    label: t('Undo redemption', '撤销核销'),
    allowed: (order) => order.status === Status.redeemed && worksIn(order.redeemShopId ?? order.shopId),
    effect: () => t('The code can then be used again.', '撤销后核销码可以再次使用。'),
  },
  cancel: {
    label: t('Cancel order', '取消订单'),
    allowed: (order) => sold(order, Status.unpaid),
    effect: () => t('Its voucher goes back on sale.', '名额将被释放。'),
    kind: 'danger',
  },
  refund: {
    label: t('Refund', '退款'),
    allowed: (order) => sold(order, Status.paid),
    effect: (amount) => t(`The code stops working, and you owe the shopper ${amount}. You pay that back yourself.`, `核销码将失效，并产生 ${amount} 的待退款，需由你自行退还。`),
    kind: 'danger',
  },
  'complete-refund': {
    label: t('Mark as refunded', '确认已退款'),
    allowed: (order) => sold(order, Status.refunding),
    effect: (amount) => t(`Do this once you have paid ${amount} back.`, `请在退还 ${amount} 之后再确认。`),
    kind: 'primary',
  },
};

// orderActions are the buttons of those named that the order and the key allow. Each passes the changed order to done.
export function orderActions(order, names, done) {
  return names.filter((name) => actions[name].allowed(order)).map((name) => {
    const { label, effect, fields, kind } = actions[name];
    return button(label, async () => {
      let changed;
      await ask({
        title: label,
        body: [h('p', effect(money(order.amount))), fields?.()],
        confirm: label,
        danger: kind === 'danger',
        run: async (values) => (changed = await post(`admin/orders/${order.id}/${name}`, values)),
      });
      if (changed) await done(changed);
    }, { kind, 'data-key': name });
  });
}
