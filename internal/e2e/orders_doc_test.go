package e2e

import (
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
)

// inOrdersPage joins the first group of each match of a pattern in docs/orders.md.
func inOrdersPage(t *testing.T, pattern string) (found string) {
	page, err := os.ReadFile("../../docs/orders.md")
	require.NoError(t, err)
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(page), -1) {
		found += match[1]
	}
	require.NotEmpty(t, found, pattern)
	return found
}

func TestTheWorkedSaleInTheManualPrintsWhatItSays(t *testing.T) {
	t.Parallel()
	for _, program := range []string{"bash", "curl", "jq", "openssl"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip("needs", program)
		}
	}
	site, script := apptest.Start(t), inOrdersPage(t, "(?s)```sh\n(.*?)```")
	var want string
	for line := range strings.Lines(script) {
		if printed, ok := strings.CutPrefix(line, "# "); ok {
			want += printed
		}
	}
	shell := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", script)
	shell.Env = append(os.Environ(), "API="+site.URLs[0], "no_proxy=*", "SECKILL_ADMIN_KEY="+owner, "SECKILL_PAYMENT_SECRET="+apptest.PaymentSecret)
	printed, err := shell.CombinedOutput()
	require.NoError(t, err, "%s", printed)
	assert.Equal(t, want, string(printed))
}

func TestTheSignedNoticeInTheManualIsRight(t *testing.T) {
	t.Parallel()
	head, body, _ := strings.Cut(inOrdersPage(t, "(?s)```http\nPOST /payments/notify\n(.*?)\n```"), "\n\n")
	headers := http.Header{}
	for header := range strings.SplitSeq(head, "\n") {
		name, value, _ := strings.Cut(header, ": ")
		headers.Set(name, value)
	}
	verifier, err := standardwebhooks.NewWebhook(inOrdersPage(t, "`(whsec_[^`]+)`:"))
	require.NoError(t, err)
	assert.NoError(t, verifier.VerifyIgnoringTimestamp([]byte(body), headers))

	site := apptest.Start(t)
	assert.Equal(t, "refund_due", site.Post("/payments/notify", "", body, site.Sign(body, time.Now())...).Outcome(), "no such order here")
}
