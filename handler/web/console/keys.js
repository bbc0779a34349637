import { get, post, remove } from '../lib/api.js';
import { ask } from '../lib/dialog.js';
import { h } from '../lib/dom.js';
import { field, input, select } from '../lib/form.js';
import { t } from '../lib/language.js';
import { live } from '../lib/live.js';
import { moment } from '../lib/time.js';
import { badge, button, notice } from '../lib/widgets.js';
import { heading, table, twoLines } from './layout.js';
import { isOwnKey, roles, shopName, shopOptions } from './staff.js';

const powers = {
  cashier: t('The till of one shop.', '仅限一家店铺的收银台。'),
  manager: t('The vouchers, orders, refunds and till of one shop.', '管理一家店铺的优惠券、订单、退款和收银台。'),
  owner: t('Everything, in every shop, and these keys.', '所有店铺的全部权限，包括管理密钥。'),
  sessions: t('For your own site’s server, to log its shoppers in.', '供你自己网站的服务器为顾客登录。'),
};

const columns = (refresh) => [
  [t('Name', '名称'), (key) => h('b', key.name)],
  [t('Role', '角色'), (key) => twoLines(roles[key.role], shopName(key.shopId))],
  [t('Made', '创建时间'), (key) => moment(key.createTime)],
  ['', (key) => (key.revokeTime ? badge([t('Revoked', '已吊销'), 'idle']) : button(t('Revoke', '吊销'), () => revoke(key).then(refresh), { kind: 'danger' }))],
];

export function keysScreen() {
  const empty = notice(t('No stored keys', '还没有密钥'), t('Give each person their own, so that the history names them.', '为每位员工创建单独的密钥，操作记录才能区分是谁。'));
  const list = live({ load: () => get('admin/keys'), draw: (keys, refresh) => (keys.length ? table(keys, columns(refresh)) : empty) });
  return [heading(t('Keys', '密钥'), button(t('Make a key', '创建密钥'), () => makeKey().then(list.refresh), { kind: 'primary' })), list];
}

async function makeKey() {
  const role = select('role', Object.keys(powers).map((name) => [name, roles[name]]));
  const power = h('span');
  const shop = h('fieldset', field(t('Shop', '店铺'), select('shopId', shopOptions())));
  role.onchange = () => {
    power.textContent = powers[role.value];
    shop.hidden = shop.disabled = role.value === 'owner' || role.value === 'sessions';
  };
  role.onchange();

  let made;
  await ask({
    title: t('Make a key', '创建密钥'),
    body: [field(t('Who it is for', '使用人'), input('name', { required: true })), field(t('Role', '角色'), role, power), shop],
    confirm: t('Make it', '创建'),
    run: async (values) => (made = await post('admin/keys', values)),
  });
  if (made) await showOnce(made);
}

const showOnce = ({ name, key }) => ask({
  title: t(`The key for ${name}`, `${name} 的密钥`),
  body: [
    field(t('Key', '密钥'), input('secret', { value: key, readonly: true, onfocus: (event) => event.target.select() })),
    h('p.callout.warn', t('Copy it now. It cannot be shown again.', '请立即复制，关闭后无法再次查看。')),
  ],
});

const revoke = (key) => ask({
  title: t(`Revoke the key of ${key.name}?`, `吊销 ${key.name} 的密钥？`),
  body: [
    h('p', t('It stops working at once, and for good.', '密钥将立即永久失效。')),
    isOwnKey(key) && h('p.callout.bad', t('You are signed in with this key.', '这是你当前登录使用的密钥。')),
  ],
  confirm: t('Revoke', '吊销'),
  danger: true,
  run: () => remove(`admin/keys/${key.id}`),
});
