import { get } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/language.js';
import { kindOf, stateNow, Status } from '../lib/states.js';
import { button } from '../lib/widgets.js';
import { enter } from './entry.js';
import { buy, isBuying } from './purchase.js';
import { token } from './session.js';

// heldOrders only picks a button's label. Without it, the service still sends a holder to their order.
export async function heldOrders(voucherId) {
  const orders = token() ? await get('voucher-order', { voucherId }).catch(() => []) : [];
  return orders.filter(({ status }) => status !== Status.cancelled && status !== Status.refunded);
}

// offerButton is the one thing that a shopper can do about a voucher now, if there is any.
export function offerButton(voucher, held) {
  const mine = held.filter((order) => order.voucherId === voucher.id);
  const state = stateNow(voucher);
  const draw = kindOf(voucher) === 'draw';
  if (isBuying(voucher)) return h('button.primary.working', t('Confirming…', '确认中…'));
  if (mine.length >= voucher.perUserLimit) return h('a.button', { href: `#/orders/${mine[0].id}` }, t('View my order', '查看订单'));
  if (state === 'not_started') return h('button.primary', { disabled: true }, t('Not yet', '未开始'));
  if (state === 'sold_out') return button(t('Join waiting list', '加入候补'), () => enter(voucher));
  if (state === 'ended' && draw) return h('a.button', { href: `#/voucher/${voucher.id}` }, t('See the result', '查看结果'));
  if (state !== 'on_sale') return null;
  if (draw) return button(t('Enter the draw', '参与抽签'), () => enter(voucher), { kind: 'primary' });
  return button(voucher.payValue ? t('Buy now', '立即抢购') : t('Claim', '免费领取'), () => buy(voucher), { kind: 'primary' });
}
