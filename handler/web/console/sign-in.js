import { h } from '../lib/dom.js';
import { field, form, input, submitButton } from '../lib/form.js';
import { languageSwitch, t } from '../lib/language.js';
import { brand } from '../lib/widgets.js';
import { signIn } from './staff.js';

export function signInScreen(signedIn) {
  return h('main.gate', { 'data-key': 'gate' },
    h('div.stack',
      h('div.row.between', brand(), languageSwitch()),
      h('div.card', form((values) => signIn(values.key).then(signedIn),
        h('h1', t('Staff console', '商家后台')),
        field(t('Your key', '你的密钥'), input('key', { type: 'password', autocomplete: 'current-password', placeholder: 'sk_…', required: true, autofocus: true }),
          t('The owner hands out keys. The first one is printed when seckill first starts, and “seckill key” makes another.',
            '密钥由老板分发。首个密钥在 seckill 首次启动时打印，也可用 “seckill key” 生成。')),
        submitButton(t('Sign in', '登录')))),
      h('a', { href: './' }, t('Go to the shop page', '前往顾客页面'))));
}
