import { h, uniqueKey } from './dom.js';
import { form, submitButton } from './form.js';
import { t } from './language.js';
import { button } from './widgets.js';

// ask shows a dialog, and resolves to whether it was confirmed. It stays open until run succeeds on its values.
// Going back comes first and has the focus, unless there is a field, so that a stray Enter confirms nothing.
export function ask({ title, body, confirm, danger, run }) {
  return new Promise((resolve) => {
    const titleID = uniqueKey();
    const onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === 'confirmed');
    };
    const submit = async (values) => {
      await run?.(values);
      dialog.close('confirmed');
    };
    const dialog = h('dialog', { 'aria-labelledby': titleID, onclose }, form(submit,
      h('h2', { id: titleID }, title),
      body,
      h('div.row.end',
        button(confirm ? t('Go back', '返回') : t('Close', '关闭'), () => dialog.close()),
        confirm && submitButton(confirm, danger ? 'danger' : 'primary'))));
    document.body.append(dialog);
    dialog.showModal();
  });
}
