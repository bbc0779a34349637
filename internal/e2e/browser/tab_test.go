// Package browser drives the shop page and the console in Chromium, with a mouse and a keyboard.
package browser

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/config"
	"github.com/seckill/seckill/internal/teststore"
)

type JSON = apptest.JSON

// patience is only ever used up by a test that fails.
const patience = time.Minute

var closeChromium = func() {}

// chromium is started once. Each tab has storage of its own.
var chromium = sync.OnceValues(func() (context.Context, error) {
	path, err := exec.LookPath("chromium")
	if err != nil {
		return nil, err
	}
	allocator, cancel := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("accept-lang", "en"), chromedp.WSURLReadTimeout(patience))...)
	ctx, _ := chromedp.NewContext(allocator)
	closeChromium = cancel
	return ctx, chromedp.Do(ctx)
})

func TestMain(m *testing.M) {
	code := m.Run()
	closeChromium()
	os.Exit(code)
}

func start(t *testing.T, adjust ...func(*config.Config)) *apptest.Site {
	t.Helper()
	if teststore.Real() {
		t.Skip("the pages are the same on every store, so they are tested on the embedded ones")
	}
	if _, err := exec.LookPath("chromium"); err != nil {
		t.Skip("chromium is not on PATH")
	}
	t.Parallel()
	return apptest.Start(t, adjust...)
}

// tab fails its test on anything that a page logs as an error, breaches of its policy included.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func newTab(t *testing.T) *tab {
	t.Helper()
	browser, err := chromium()
	require.NoError(t, err)
	ctx, cancel := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	messages := chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			// Chromium logs each refusal by the API as a failure to load.
			refusal := message.Source == "network" && !strings.Contains(message.URL, "/assets/")
			if message.IsException() || message.Type == chromedp.ConsoleError && !refusal {
				t.Errorf("%s: %s", message.URL, message)
			}
		}
	})
	t.Cleanup(func() {
		cancel()
		listening.Wait()
	})
	b := &tab{t, ctx}
	b.do(chromedp.EmulateViewport(1280, 800))
	return b
}

// staffTab is the console, signed in.
func staffTab(t *testing.T, url, key string) *tab {
	t.Helper()
	b := newTab(t)
	b.open(url + "/console")
	b.fill("Your key", key)
	b.click("Sign in")
	b.see("Sign out")
	return b
}

// shopperTab is the shop page, logged in as a site with its own accounts does it.
func shopperTab(t *testing.T, url, token string) *tab {
	t.Helper()
	b := newTab(t)
	b.open(url + "/site")
	b.handOver(url+"/", token)
	b.see("Log out")
	return b
}

func (b *tab) handOver(url, token string) {
	b.t.Helper()
	b.until("post the token", fmt.Sprintf(`(() => {
		const form = Object.assign(document.createElement('form'), { method: 'post', action: %q });
		form.append(Object.assign(document.createElement('input'), { name: 'token', value: %q }));
		document.body.appendChild(form).submit();
		return true;
	})()`, url, token))
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	require.NoError(b.t, chromedp.Do(ctx, steps...))
}

func (b *tab) open(url string) {
	b.t.Helper()
	b.do(chromedp.Navigate(url))
}

// visit follows a link within the page.
func (b *tab) visit(path ...any) {
	b.t.Helper()
	b.until("go to the screen", fmt.Sprintf(`location.hash = %q`, "#/"+fmt.Sprint(path...)))
}

// await evaluates a script until it gives something truthy. It may fail meanwhile, as a page loads.
func await[T any](b *tab, what, script string) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	for {
		found, err := chromedp.Run(ctx, chromedp.Evaluate[[]T](`[`+script+`].filter(Boolean)`))
		if err == nil && len(found) > 0 {
			return found[0]
		}
		if ctx.Err() != nil {
			shown, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](`document.body.innerText`))
			require.FailNow(b.t, "could not "+what, "the page shows:\n%s", shown)
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func (b *tab) until(what, script string) {
	b.t.Helper()
	await[bool](b, what, `Boolean(`+script+`)`)
}

// shows ignores case and line breaks, which are the style sheet's.
func shows(text string) string {
	return fmt.Sprintf(`document.body.innerText.replace(/\s+/g, ' ').toLowerCase().includes(%q)`, strings.ToLower(text))
}

func (b *tab) see(texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		b.until("see "+text, shows(text))
	}
}

func (b *tab) seeNo(text string) {
	b.t.Helper()
	b.until("stop seeing "+text, "!"+shows(text))
}

func (b *tab) read(selector string) string {
	b.t.Helper()
	return await[string](b, "read "+selector, fmt.Sprintf(`((e) => e.value ?? e.textContent)(document.querySelector(%q))`, selector))
}

// within lists what a person could reach: only a dialog's elements, while one is open.
func within(selector string) string {
	return fmt.Sprintf(`[...(document.querySelector('dialog[open]') ?? document).querySelectorAll(%q)].filter((e) => e.checkVisibility())`, selector)
}

func (b *tab) locate(label string) (x, y float64) {
	b.t.Helper()
	at := await[[2]float64](b, "find "+label, fmt.Sprintf(`((e) => {
		e.scrollIntoView({ block: 'center' });
		const box = e.getClientRects()[0];
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(%s.find((e) => e.textContent === %q))`, within("a, button:enabled:not([aria-busy]), summary, label b"), label))
	return at[0], at[1]
}

func (b *tab) click(label string) {
	b.t.Helper()
	b.do(chromedp.MouseClickXY(b.locate(label)))
}

// confirm presses a button, and then the one in its dialog.
func (b *tab) confirm(label, confirmation string) {
	b.t.Helper()
	b.click(label)
	b.until("see a dialog", `document.querySelector('dialog[open]')`)
	b.click(confirmation)
	b.until("see the dialog close", `!document.querySelector('dialog')`)
}

func control(label string) string {
	return fmt.Sprintf(`%s.find((e) => e.firstChild.textContent.startsWith(%q)).control`, within("label"), label)
}

func (b *tab) fill(label, text string) {
	b.t.Helper()
	b.until("find the field "+label, `((e) => (e.focus(), e.select(), true))(`+control(label)+`)`)
	_, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text})
	require.NoError(b.t, err)
}

// choose sets a list or a date, whose pickers are the browser's own.
func (b *tab) choose(label, value string) {
	b.t.Helper()
	b.until("set "+label, fmt.Sprintf(`((e) => (e.value = %q, ['input', 'change'].forEach((type) => e.dispatchEvent(new Event(type, { bubbles: true }))), e.value))(%s)`,
		value, control(label)))
}

// scan types as a till's scanner does: wherever the focus is, and then Enter.
func (b *tab) scan(text string) {
	b.t.Helper()
	b.until("see the till", `document.querySelector('.till')`)
	b.do(chromedp.KeyEvent(text + "\r"))
}

func (b *tab) assertFitsItsWidth() {
	b.t.Helper()
	b.until("see the screen load", `document.querySelector('main') && !document.querySelector('.loading')`)
	widths := await[[2]int](b, "measure", `[document.documentElement.scrollWidth, document.documentElement.clientWidth]`)
	assert.LessOrEqual(b.t, widths[0], widths[1], await[string](b, "read the address", `location.href`))
}
