// What the till shows of one order, and can do with it.
import { newIdempotencyKey, post } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { field, form, select, submitButton } from '../lib/form.js';
import { t } from '../lib/language.js';
import { money } from '../lib/money.js';
import { orderStatuses, Status } from '../lib/states.js';
import { moment, msUntil, period } from '../lib/time.js';
import { facts } from '../lib/widgets.js';
import { orderActions } from './order-actions.js';
import { shopName, shopOptions } from './staff.js';

// The code is false if the order was found by its number, which does not let anyone redeem it.
export function receipt(found, code) {
  const element = h('div.card.stack', { tabindex: -1 });

  function show(order, justRedeemed) {
    const [title, tone, hint] = justRedeemed ? [t('Redeemed', '核销成功'), 'good'] : verdict(order, code);
    const unpaid = order.status === Status.unpaid;
    fill(element,
      h(`div.verdict.${tone}`, h('h2', title), h('p', hint)),
      h('div.worth', h('span.muted', unpaid ? t('To pay', '应收') : t('Worth', '可抵扣')), h('strong', money(unpaid ? order.amount : order.actualValue)), h('h3', order.title)),
      code && order.status === Status.paid && redemption(order, code, (redeemed) => changed(redeemed, true)),
      facts([[t('Order number', '订单号'), h('code', order.id)], [t('Valid', '使用期限'), period(order.useBeginTime, order.useEndTime)]]),
      h('div.row.pager', orderActions(order, ['pay', 'undo-payment', 'undo-redemption'], changed)));
  }

  function changed(order, justRedeemed) {
    if (order.status === Status.unpaid) code = false; // the next payment brings a new one
    show(order, justRedeemed);
    element.focus();
  }

  show(found);
  return element;
}

function verdict(order, code) {
  const { status, useTime, useBeginTime, useEndTime, redeemShopId } = order;
  const [label, tone] = orderStatuses[status];
  if (status === Status.unpaid) return [label, tone];
  if (status === Status.redeemed) return [t('Already used', '此券已使用过'), 'bad', [useTime && moment(useTime), shopName(redeemShopId)].filter(Boolean).join(' · ')];
  if (status !== Status.paid) return [label, 'bad', t('Do not accept this voucher.', '此券不可使用。')];
  if (!code) return [label, 'info', t('Now scan the redeem code on the shopper’s phone.', '请再扫描顾客手机上的核销码。')];
  if (msUntil(useBeginTime) > 0) return [t('Not valid yet', '未到使用时间'), 'bad'];
  if (msUntil(useEndTime) <= 0) return [t('No longer valid', '已过使用期限'), 'bad'];
  return [t('Ready to redeem', '可以核销'), 'info'];
}

// With one key for every press, a second press after a lost answer succeeds, rather than finding the code used.
function redemption(order, code, done) {
  const idempotencyKey = newIdempotencyKey();
  const shops = shopOptions();
  return form(async (values) => done(await post('admin/redemptions', { ...values, code }, { idempotencyKey })),
    shops.length > 1 && field(t('In this shop', '核销门店'), select('shopId', shops, order.shopId)),
    submitButton(t('Redeem', '核销')));
}
