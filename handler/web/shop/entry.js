// An entry is a shopper's place in a waiting list, or their ticket in a draw.
import { get, post, remove } from '../lib/api.js';
import { ask } from '../lib/dialog.js';
import { h } from '../lib/dom.js';
import { count, t } from '../lib/language.js';
import { go } from '../lib/router.js';
import { isSale } from '../lib/states.js';
import { moment } from '../lib/time.js';
import { button, facts } from '../lib/widgets.js';
import { logIn } from './login.js';
import { showRefusal } from './purchase.js';
import { token } from './session.js';

export const isInLine = (entry) => entry?.state === 'entered' || entry?.state === 'waiting';

export async function enter(voucher) {
  if (await logIn()) await post(`voucher/${voucher.id}/entry`).then(() => go(`voucher/${voucher.id}`), showRefusal);
}

export async function ownEntry(voucher) {
  try {
    return token() && isSale(voucher) ? await get(`voucher/${voucher.id}/entry`) : null;
  } catch (error) {
    if (error.code === 'ENTRY_NOT_FOUND') return null;
    throw error;
  }
}

export function entryPanel(entry, voucher, refresh) {
  const [title, text] = describe(entry, voucher);
  return h('section.card.stack', { 'data-key': 'entry' },
    h('h2', { 'aria-live': 'polite' }, title),
    h('p.muted', text),
    entry.ticket && facts([[t('Your ticket', '你的签号'), h('code', entry.ticket)], [t('Drawn as', '抽签名次'), entry.rank && `#${count(entry.rank)}`]]),
    h('div.row',
      entry.orderId && h('a.button.primary', { href: `#/orders/${entry.orderId}` }, t('View my order', '查看订单')),
      isInLine(entry) && button(t('Give up my place', '放弃名额'), () => leave(voucher).then(refresh))));
}

function describe({ state, place }, { endTime }) {
  switch (state) {
    case 'entered':
      return [t('You are in the draw', '你已参与抽签'),
        t(`It is made at ${moment(endTime)}. Entering early gives no advantage.`, `将于 ${moment(endTime)} 开奖，参与先后不影响结果。`)];
    case 'waiting':
      return [t(`You are number ${count(place)} in line`, `你排在第 ${count(place)} 位`),
        t('When a voucher comes back, the first in line gets an order for it. Look in My orders, and pay in time.', '有名额释放时会按顺序自动下单，请留意“我的订单”并及时支付。')];
    case 'ordered':
      return [t('Your turn came', '轮到你了'), t('An order was made for you.', '已为你生成订单。')];
    default:
      return [t('Not this time', '很遗憾，这次没有轮到你'), t('The sale closed before your turn came.', '活动已结束。')];
  }
}

const leave = (voucher) => ask({
  title: t('Give up your place?', '确定放弃名额？'),
  body: h('p', t('You cannot get the same place back.', '放弃后无法恢复原来的位置。')),
  confirm: t('Give it up', '放弃'),
  danger: true,
  run: () => remove(`voucher/${voucher.id}/entry`),
});
