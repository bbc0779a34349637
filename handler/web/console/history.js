import { h } from '../lib/dom.js';
import { count, t } from '../lib/language.js';
import { money } from '../lib/money.js';
import { paged } from '../lib/paged.js';
import { moment } from '../lib/time.js';
import { notice } from '../lib/widgets.js';
import { heading, link, table, twoLines } from './layout.js';
import { orderLink } from './orders.js';
import { refundReasons } from './refunds.js';
import { shopName } from './staff.js';

const actions = {
  create: t('Ordered', '下单'),
  hand_out: t('Handed out in turn', '按顺序分配'),
  pay: t('Paid', '支付'),
  undo_payment: t('Payment undone', '撤销收款'),
  cancel: t('Cancelled', '取消'),
  expire: t('Not paid in time', '支付超时'),
  redeem: t('Redeemed', '核销'),
  undo_redemption: t('Redemption undone', '撤销核销'),
  refund: t('Refund started', '发起退款'),
  complete_refund: t('Refunded', '完成退款'),
  owe_refund: t('Money to pay back', '产生待退款'),
  settle_refund: t('Money paid back', '退还款项'),
  publish: t('Published', '发布'),
  edit: t('Edited', '修改'),
  list: t('Shown', '上架'),
  delist: t('Hidden', '下架'),
  pause: t('Paused', '暂停'),
  resume: t('Resumed', '恢复'),
  stop: t('Stopped', '终止'),
  void: t('Voided', '作废'),
  restock: t('Restocked', '调整库存'),
  create_shop: t('Shop added', '添加店铺'),
  edit_shop: t('Shop edited', '修改店铺'),
  create_shop_type: t('Shop type added', '添加店铺类型'),
  edit_shop_type: t('Shop type edited', '修改店铺类型'),
  delete_shop_type: t('Shop type deleted', '删除店铺类型'),
  create_key: t('Key made', '创建密钥'),
  revoke_key: t('Key revoked', '吊销密钥'),
};

const others = { shopper: t('Shopper', '顾客'), payment: t('Payment provider', '支付平台'), system: t('seckill', '系统') };

const what = ({ action }) => actions[action] ?? action;
const who = ({ actor, byStaff }) => (byStaff ? actor : others[actor]);

// The service words some details for programs, as in "payValue 8000 → 7000".
function detail({ action, detail: text = '' }) {
  const numbers = text.match(/\d+/g)?.map(Number);
  if (action === 'redeem') return shopName(numbers?.[0]);
  if (action === 'restock') return numbers.map(count).join(' → ');
  if (text.startsWith('payValue ') && action === 'edit') return numbers.map(money).join(' → ');
  return action.endsWith('_refund') ? refundReasons[text] : text;
}

export const timeline = (events) =>
  h('ol.timeline', events.map((event) => h('li', twoLines(h('b', what(event)), [moment(event.time), who(event), detail(event)].filter(Boolean).join(' · ')))));

function subject({ orderId, voucherId, shopId }) {
  if (orderId) return orderLink(orderId);
  return voucherId ? link(`vouchers/${voucherId}`, t(`Voucher ${voucherId}`, `优惠券 ${voucherId}`)) : shopName(shopId);
}

const columns = [
  [t('What', '操作'), (event) => twoLines(h('b', what(event)), detail(event))],
  [t('On', '对象'), subject],
  [t('Who', '操作人'), who],
  [t('When', '时间'), (event) => moment(event.time)],
];

export const activityScreen = ({ query }) => [
  heading(t('Activity', '操作记录')),
  paged({
    path: 'admin/audit',
    query,
    draw: (events) => table(events, columns),
    empty: notice(t('Nothing has happened yet', '暂无记录'), t('Whatever staff change is listed here.', '员工的每项操作都会记录在这里。')),
  }),
];
