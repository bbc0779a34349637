// What staff can do to a running sale. Each asks first.
import { post } from '../lib/api.js';
import { ask } from '../lib/dialog.js';
import { h } from '../lib/dom.js';
import { field, input } from '../lib/form.js';
import { count, t } from '../lib/language.js';
import { isSale } from '../lib/states.js';
import { button, facts, toast } from '../lib/widgets.js';

const steers = {
  pause: { label: t('Pause', '暂停'), effect: t('Nobody can buy until you resume. Orders stay as they are.', '恢复前无法下单，已有订单不受影响。') },
  resume: { label: t('Resume', '恢复'), effect: t('Shoppers can buy again at once.', '顾客可以立即继续下单。') },
  delist: { label: t('Hide', '下架'), effect: t('Shoppers can no longer see or buy it. Orders stay valid.', '顾客将无法看到或购买，已有订单仍然有效。') },
  list: { label: t('Show', '上架'), effect: t('It goes back on the shop page.', '重新显示在顾客页面。') },
  stop: { label: t('Stop', '终止'), effect: t('The sale ends for good and cannot be resumed. Orders stay valid.', '活动将永久结束，无法恢复。已有订单仍然有效。'), danger: true },
};

export function controls(voucher, refresh) {
  const { state } = voucher;
  const final = state === 'stopped' || state === 'voided';
  const control = (label, action, danger) => button(label, () => action(voucher).then(refresh), { kind: danger ? 'danger' : 'plain', 'data-key': label });
  const steering = (name) => control(steers[name].label, () => steer(voucher, name), steers[name].danger);
  return h('div.row.between',
    h('div.row',
      !final && state !== 'ended' && state !== 'delisted' && steering(state === 'paused' ? 'resume' : 'pause'),
      !final && isSale(voucher) && control(t('Restock', '调整库存'), restock),
      h('a.button', { href: `#/vouchers/${voucher.id}/edit` }, t('Edit', '修改')),
      steering(state === 'delisted' ? 'list' : 'delist')),
    h('div.row', !final && steering('stop'), control(t('Void', '作废'), voidSale, true)));
}

function steer(voucher, name) {
  const { label, effect, danger } = steers[name];
  return ask({
    title: t(`${label} “${voucher.title}”?`, `${label}“${voucher.title}”？`),
    body: h('p', effect),
    confirm: label,
    danger,
    run: () => post(`admin/vouchers/${voucher.id}/${name}`),
  });
}

function restock({ id, stock, totalStock }) {
  const sold = totalStock - stock;
  return ask({
    title: t('Restock', '调整库存'),
    body: field(t('New total, with what is sold', '新的总库存（含已售）'), input('total', { type: 'number', min: 0, value: totalStock, required: true }),
      t(`The total is now ${count(totalStock)}, of which ${count(sold)} are sold.`, `当前总库存 ${count(totalStock)}，已售 ${count(sold)}。`)),
    confirm: t('Set the total', '确认调整'),
    run: ({ total }) => post(`admin/vouchers/${id}/stock`, { expectedTotal: totalStock, total }),
  });
}

// Voiding stays on offer afterwards, since one that was cut short carries on when asked again.
async function voidSale({ id, title }) {
  const path = `admin/vouchers/${id}/void`;
  const preview = await post(path, { dryRun: true });
  return ask({
    title: t(`Void “${title}”?`, `作废“${title}”？`),
    body: [
      h('p.callout.bad', t('This stops the sale and takes back every unused order. It cannot be undone.', '活动将终止，所有未使用的订单都会被收回，且无法撤销。')),
      facts([
        [t('To cancel', '将取消'), count(preview.cancelled)],
        [t('To refund', '将退款'), count(preview.refunding)],
        [t('Already used', '已核销（保留）'), count(preview.redeemed)],
      ]),
    ],
    confirm: t('Void the sale', '确认作废'),
    danger: true,
    async run() {
      const { cancelled, refunding } = await post(path, { dryRun: false }, { patient: true });
      toast(t(`Voided: ${count(cancelled)} cancelled, ${count(refunding)} to refund.`, `已作废：取消 ${count(cancelled)} 单，待退款 ${count(refunding)} 单。`));
    },
  });
}
