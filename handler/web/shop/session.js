import { authorize } from '../lib/api.js';

const stored = 'seckill.token';
let changed = () => {};

export const token = () => localStorage.getItem(stored);

export function onSessionChange(listener) {
  changed = listener;
  addEventListener('storage', (event) => event.key === stored && listener()); // from another tab
}

export function setToken(value) {
  if (value) localStorage.setItem(stored, value);
  else localStorage.removeItem(stored);
  return changed();
}

authorize(token, () => setToken(null));

// A site with its own accounts posted its shopper's token, and the service wrote it into the page.
const handedOver = document.querySelector('meta[name=token]');
if (handedOver) {
  setToken(handedOver.content.trim());
  handedOver.remove();
  history.replaceState(null, '', location.href); // so that a reload does not post it again
}
