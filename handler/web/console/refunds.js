import { post } from '../lib/api.js';
import { ask } from '../lib/dialog.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/language.js';
import { money } from '../lib/money.js';
import { paged } from '../lib/paged.js';
import { moment } from '../lib/time.js';
import { button, notice } from '../lib/widgets.js';
import { exportButton } from './export.js';
import { heading, table, twoLines } from './layout.js';
import { payTypes } from './order-actions.js';
import { orderLink } from './orders.js';

export const refundReasons = {
  order_refund: t('Order refunded', '订单退款'),
  late: t('Paid after it was cancelled', '订单取消后才支付'),
  second_payment: t('Paid twice', '重复支付'),
  wrong_amount: t('Wrong amount', '金额不符'),
  unknown_order: t('No such order', '订单不存在'),
};

const settleLabel = t('Mark as paid back', '确认已退还');

const columns = (refresh) => [
  [t('Amount', '金额'), (refund) => twoLines(h('b', money(refund.amount)), refundReasons[refund.reason])],
  [t('Order', '订单'), (refund) => twoLines(orderLink(refund.orderId), moment(refund.createTime))],
  [t('Paid with', '支付方式'), (refund) => twoLines(payTypes.get(refund.payType), refund.transactionId)],
  [t('Paid back', '退还'), (refund) => (refund.settleTime ? moment(refund.settleTime) : button(settleLabel, () => settle(refund).then(refresh)))],
];

export function refundsScreen({ query: { settled } }) {
  const [due, done] = [t('Refunds due', '待退款'), t('Refunds paid back', '已退款')];
  return [
    heading(settled ? done : due, h('a.button', { href: settled ? '#/refunds' : '#/refunds?settled=true' }, settled ? due : done), exportButton({}, 'refunds')),
    h('p.muted', t('seckill moves no money. Pay each back with your provider or at the till, then mark it here.', 'seckill 不经手资金。请通过支付平台或收银台退还后，在此确认。')),
    paged({
      path: 'admin/refunds',
      query: { settled },
      draw: (refunds, refresh) => table(refunds, columns(refresh)),
      empty: notice(settled ? t('Nothing was paid back yet', '暂无已退款记录') : t('You owe nothing', '没有待退款')),
    }),
  ];
}

const settle = ({ id, amount }) => ask({
  title: t(`Have you paid ${money(amount)} back?`, `已经退还 ${money(amount)} 了吗？`),
  body: h('p', t('It then leaves this list for good.', '确认后将从待退款中移除，无法撤销。')),
  confirm: settleLabel,
  run: () => post(`admin/refunds/${id}/settle`),
});
