// The states of orders and vouchers, each as [label, tone].
import { t } from './language.js';
import { msUntil } from './time.js';

export const Status = { unpaid: 1, paid: 2, redeemed: 3, cancelled: 4, refunding: 5, refunded: 6 };

export const orderStatuses = {
  [Status.unpaid]: [t('Unpaid', '待支付'), 'warn'],
  [Status.paid]: [t('Paid', '已支付'), 'good'],
  [Status.redeemed]: [t('Redeemed', '已核销'), 'info'],
  [Status.cancelled]: [t('Cancelled', '已取消'), 'idle'],
  [Status.refunding]: [t('Refunding', '退款中'), 'bad'],
  [Status.refunded]: [t('Refunded', '已退款'), 'idle'],
};

export const voucherStates = {
  not_started: [t('Coming up', '即将开始'), 'info'],
  on_sale: [t('On sale', '进行中'), 'good'],
  sold_out: [t('Sold out', '已售罄'), 'bad'],
  paused: [t('Paused', '已暂停'), 'warn'],
  ended: [t('Ended', '已结束'), 'idle'],
  stopped: [t('Stopped', '已终止'), 'idle'],
  voided: [t('Voided', '已作废'), 'idle'],
  delisted: [t('Hidden', '已下架'), 'idle'],
};

export const kinds = { rush: t('Flash sale', '秒杀'), draw: t('Draw', '抽签'), ordinary: t('Voucher', '普通券') };

export const isSale = (voucher) => voucher.type === 1;

export const kindOf = (voucher) => (isSale(voucher) ? (voucher.mode ?? 'rush') : 'ordinary');

// stateNow opens and closes a sale on time, between two answers of the service.
export function stateNow({ state, beginTime, endTime }) {
  if (endTime && msUntil(endTime) <= 0 && ['not_started', 'on_sale', 'sold_out', 'paused'].includes(state)) return 'ended';
  return state === 'not_started' && msUntil(beginTime) <= 0 ? 'on_sale' : state;
}
