import { h } from './dom.js';

const stored = 'seckill.language';
const preferred = localStorage.getItem(stored) ?? navigator.languages.find((tag) => /^(zh|en)\b/.test(tag)) ?? 'en';
const chinese = preferred.startsWith('zh');

export const locale = chinese ? 'zh-CN' : 'en';
document.documentElement.lang = locale;

// Each text stands beside its translation, as in the service's errors, so neither can be left out.
export const t = (english, translation) => (chinese ? translation : english);

export const count = new Intl.NumberFormat(locale).format;

export function languageSwitch() {
  const other = t('zh-CN', 'en');
  const onclick = () => {
    localStorage.setItem(stored, other);
    location.reload();
  };
  return h('button.quiet', { lang: other, onclick }, t('中文', 'English'));
}
