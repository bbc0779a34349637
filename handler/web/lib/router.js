import { fill, h } from './dom.js';
import { t } from './language.js';
import { notice } from './widgets.js';

let redraw;

// outlet shows the screen whose path, such as 'orders/:id', the address's fragment names.
// A screen is a function of { id, query }.
export function outlet(screens) {
  const main = h('main.stack', { tabindex: -1 });
  redraw = () => {
    const [path, search] = location.hash.replace(/^#\/?/, '').split('?');
    const screen = screens[path.replace(/\d+/, ':id')] ?? notFound;
    fill(main, screen({ id: path.match(/\d+/)?.[0], query: Object.fromEntries(new URLSearchParams(search)) }));
    queueMicrotask(() => arrive(main, path));
  };
  redraw();
  return main;
}

// go leaves the screen at once, so that a further click cannot land on it.
export function go(path) {
  if (location.hash !== `#/${path}`) history.pushState(null, '', `#/${path}`);
  leave();
}

addEventListener('hashchange', leave);

function leave() {
  document.querySelectorAll('dialog').forEach((dialog) => dialog.close());
  redraw?.();
  scrollTo(0, 0);
}

function arrive(main, path) {
  for (const link of document.querySelectorAll('nav a')) {
    link.setAttribute('aria-current', link.hash === `#/${path.split('/')[0]}` ? 'page' : 'false');
  }
  (main.querySelector('[autofocus]') ?? main).focus({ preventScroll: true });
}

const notFound = () => notice(t('There is no such page', '页面不存在'), null, h('a.button', { href: '#/' }, t('Go to the start', '返回首页')));
