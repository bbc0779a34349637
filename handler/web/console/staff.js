// Who is signed in, and the shops that they work in. The key lasts as long as the tab, since tills are shared.
import { authorize, get, getPage } from '../lib/api.js';
import { invalid } from '../lib/form.js';
import { t } from '../lib/language.js';

const stored = 'seckill.key';

export const roles = { owner: t('Owner', '老板'), manager: t('Manager', '店长'), cashier: t('Cashier', '收银员'), sessions: t('Shopper logins', '顾客登录') };

let key = null;
let shops = new Map();

export const isOwner = () => key.role === 'owner';
export const isOwnKey = ({ id }) => id === key.id;
export const worksIn = (shopId) => isOwner() || key.shopId === shopId;

export const allShops = () => [...shops.values()];
export const shopOptions = () => allShops().map(({ id, name }) => [id, name]);
export const shopName = (id) => id && (shops.get(id)?.name ?? t(`Shop ${id}`, `店铺 ${id}`));

export async function signIn(secret) {
  authorize(() => secret, () => {});
  const { role } = await get('admin/me').catch((error) => {
    throw error.code === 'UNAUTHORIZED' ? invalid('key', t('This key is unknown or was revoked.', '密钥不存在或已被吊销。')) : error;
  });
  if (role === 'sessions') throw invalid('key', t('This key only logs shoppers in, and cannot use the console.', '该密钥仅用于顾客登录，不能进入后台。'));
  sessionStorage.setItem(stored, secret);
}

export function signOut() {
  sessionStorage.removeItem(stored);
  location.replace(location.pathname);
}

export async function loadStaff() {
  const secret = sessionStorage.getItem(stored);
  if (!secret) return null;
  authorize(() => secret, signOut);
  [key] = await Promise.all([get('admin/me'), loadShops()]);
  return key;
}

export async function loadShops() {
  const found = [];
  let cursor;
  do {
    const page = await getPage('admin/shops', { limit: 1000, cursor });
    found.push(...page.data);
    cursor = page.nextCursor;
  } while (cursor);
  shops = new Map(found.reverse().map((shop) => [shop.id, shop]));
  return allShops();
}
