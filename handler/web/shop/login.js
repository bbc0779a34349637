import { post } from '../lib/api.js';
import { ask } from '../lib/dialog.js';
import { h } from '../lib/dom.js';
import { attempt, field, input } from '../lib/form.js';
import { t } from '../lib/language.js';
import { site } from '../lib/site.js';
import { button, notice } from '../lib/widgets.js';
import { setToken, token } from './session.js';

const logInLabel = t('Log in', '登录');

// logIn resolves to whether the shopper is logged in, after asking them to if they were not.
export async function logIn() {
  if (token()) return true;
  if (site.phoneLogin === 'off') {
    const how = t('Open this page from the site or app where you have your account.', '请从你的账号所在的网站或应用打开本页面。');
    return ask({ title: logInLabel, body: h('p', how) });
  }
  return ask({ title: logInLabel, body: phoneFields(), confirm: logInLabel, run: async (values) => setToken(await post('user/login', values)) });
}

export const accountButton = () => (token() ? button(t('Log out', '退出'), logOut, { kind: 'quiet' }) : button(logInLabel, logIn));

export const forShoppers = (screen) => (route) =>
  token() ? screen(route) : notice(t('Log in to see your orders', '登录后查看订单'), null, button(logInLabel, logIn, { kind: 'primary' }));

// The device forgets the token even when the service cannot be told.
const logOut = () => post('user/logout').finally(() => setToken(null));

function phoneFields() {
  const phone = input('phone', { type: 'tel', autocomplete: 'tel', required: true, placeholder: '138 0000 0000' });
  const code = input('code', { inputmode: 'numeric', autocomplete: 'one-time-code', required: true });
  const sent = h('p.callout.good', { role: 'status', hidden: true });
  const send = h('button', { type: 'button', onclick: () => phone.reportValidity() && attempt(send, sendCode) }, t('Send code', '获取验证码'));

  async function sendCode(values) {
    await post('user/code', undefined, { query: { phone: values.phone } });
    sent.hidden = false;
    sent.textContent = site.phoneLogin === 'console'
      ? t('The code is printed in the terminal where seckill runs.', '验证码已打印在运行 seckill 的终端里。')
      : t('We sent you a code. It works for five minutes.', '验证码已发送，五分钟内有效。');
    code.focus();
  }

  phone.onkeydown = (event) => {
    if (event.key !== 'Enter' || code.value) return;
    event.preventDefault();
    send.click();
  };
  return [
    field(t('Phone', '手机号'), h('span.joined', phone, send), t('Outside mainland China, begin with + and the country code.', '非中国大陆号码请以 + 和国家代码开头。')),
    sent,
    field(t('Code', '验证码'), code),
  ];
}
