import { h, uniqueKey } from '../lib/dom.js';
import { languageSwitch, t } from '../lib/language.js';
import { live } from '../lib/live.js';
import { outlet } from '../lib/router.js';
import { loadSite } from '../lib/site.js';
import { zoneNote } from '../lib/time.js';
import { brand, button } from '../lib/widgets.js';
import { activityScreen } from './history.js';
import { keysScreen } from './keys.js';
import { orderScreen } from './order.js';
import { ordersScreen } from './orders.js';
import { editScreen, publishScreen } from './publish.js';
import { refundsScreen } from './refunds.js';
import { saleScreen } from './sale.js';
import { shopsScreen } from './shops.js';
import { signInScreen } from './sign-in.js';
import { loadStaff, roles, shopName, signOut } from './staff.js';
import { tillScreen } from './till.js';
import { vouchersScreen } from './vouchers.js';
import { webhooksScreen } from './webhooks.js';

const owners = ['owner'];
const managers = [...owners, 'manager'];
const cashiers = [...managers, 'cashier'];

// The first screen of a section is the one in the menu. The service enforces these roles; the menu only follows it.
const sections = [
  [t('Vouchers', '优惠券'), managers, { vouchers: vouchersScreen, 'vouchers/new': publishScreen, 'vouchers/:id': saleScreen, 'vouchers/:id/edit': editScreen }],
  [t('Orders', '订单'), managers, { orders: ordersScreen, 'orders/:id': orderScreen }],
  [t('Till', '收银台'), cashiers, { till: tillScreen }],
  [t('Refunds', '退款'), managers, { refunds: refundsScreen }],
  [t('Shops', '店铺'), managers, { shops: shopsScreen }],
  [t('Activity', '操作记录'), managers, { activity: activityScreen }],
  [t('Webhooks', '回调'), owners, { webhooks: webhooksScreen }],
  [t('Keys', '密钥'), owners, { keys: keysScreen }],
];

function workspace(key) {
  const allowed = sections.filter(([, admitted]) => admitted.includes(key.role));
  const menu = allowed.map(([label, , screens]) => h('a', { href: `#/${Object.keys(screens)[0]}` }, label));
  if (!location.hash) history.replaceState(null, '', menu[0].hash);
  const screens = Object.assign({}, ...allowed.map((section) => section.at(-1)));
  return h('div.workspace', { 'data-key': uniqueKey() },
    h('header.rail',
      brand(),
      h('nav', menu),
      h('div.who', h('b', key.name), h('span', roles[key.role], key.shopId && ` · ${shopName(key.shopId)}`), h('span', zoneNote())),
      h('div.row.exits', languageSwitch(), button(t('Sign out', '退出'), signOut, { kind: 'quiet' }))),
    outlet({ '': Object.values(screens)[0], ...screens }));
}

document.title = t('Console · seckill', '商家后台 · seckill');
document.querySelector('.loading').replaceWith(live({
  load: () => Promise.all([loadStaff(), loadSite()]),
  draw: ([key], refresh) => (key ? workspace(key) : signInScreen(refresh)),
}));
