import { post, put, withQuery } from '../lib/api.js';
import { ask } from '../lib/dialog.js';
import { h } from '../lib/dom.js';
import { field, input } from '../lib/form.js';
import { t } from '../lib/language.js';
import { paged } from '../lib/paged.js';
import { button, notice } from '../lib/widgets.js';
import { heading, link, table, twoLines } from './layout.js';
import { isOwner, loadShops } from './staff.js';

const labels = { name: t('Name', '名称'), area: t('Area', '商圈'), address: t('Address', '地址'), openHours: t('Opening hours', '营业时间') };
const addLabel = t('Add a shop', '添加店铺');

const columns = (refresh) => [
  [labels.name, (shop) => h('b', link(withQuery('vouchers', { shopId: shop.id }), shop.name))],
  [labels.address, (shop) => twoLines(shop.address, shop.area)],
  [labels.openHours, (shop) => shop.openHours],
  ['', (shop) => button(t('Edit', '修改'), () => editShop(shop).then(refresh))],
];

export function shopsScreen() {
  const list = paged({
    path: 'admin/shops',
    draw: (shops, refresh) => table(shops, columns(refresh)),
    empty: notice(t('No shops yet', '还没有店铺'), t('Add one, and then publish its first voucher.', '添加店铺后即可发布优惠券。')),
  });
  return [heading(t('Shops', '店铺'), isOwner() && button(addLabel, () => editShop({}).then(list.refresh), { kind: 'primary' })), list];
}

async function editShop(shop) {
  const saved = await ask({
    title: shop.id ? t('Edit the shop', '修改店铺') : addLabel,
    body: Object.entries(labels).map(([name, label]) => field(label, input(name, { value: shop[name], required: name === 'name' }))),
    confirm: t('Save', '保存'),
    run: (values) => (shop.id ? put('shop', { ...values, id: shop.id }) : post('shop', values)),
  });
  if (saved) await loadShops();
}
