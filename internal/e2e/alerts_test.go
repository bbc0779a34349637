package e2e

import (
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/teststore"
)

func metricsAfterAPurchase(t *testing.T) []byte {
	site := apptest.Start(t, withMetrics)
	one := apptest.Connect(t, site.URLs[0])
	one.Buy(one.Sale(1, nil), one.Shopper()).OK()
	return apptest.Connect(t, site.Servers[0].MetricsURL).Get("/metrics", "").Body
}

func TestPromtoolAcceptsTheMetricsAndEachAlertFiresOnItsFault(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("promtool"); err != nil && !teststore.Real() {
		t.Skip("promtool is not installed")
	}
	metrics := metricsAfterAPurchase(t)
	for _, args := range [][]string{
		{"check", "metrics"}, {"check", "rules", "../../docs/alerts.yml"}, {"test", "rules", "testdata/alerts_test.yml"},
	} {
		promtool := exec.Command("promtool", args...)
		promtool.Stdin = bytes.NewReader(metrics)
		output, err := promtool.CombinedOutput()
		assert.NoError(t, err, "%v\n%s", args, output)
	}
}

func TestTheAlertsAndTheManualNameTheMetricsThatExist(t *testing.T) {
	t.Parallel()
	metrics := string(metricsAfterAPurchase(t))
	rules, err := os.ReadFile("../../docs/alerts.yml")
	require.NoError(t, err)
	manual, err := os.ReadFile("../../docs/operations.md")
	require.NoError(t, err)

	for _, name := range regexp.MustCompile(`[ (](seckill_\w+)`).FindAllSubmatch(rules, -1) {
		assert.Regexp(t, "(?m)^"+string(name[1])+"[{ ]", metrics)
	}
	for _, name := range regexp.MustCompile(`(?m)(?:# TYPE|- alert:) ([sS]eckill\w+)`).FindAllStringSubmatch(metrics+string(rules), -1) {
		assert.True(t, bytes.Contains(manual, []byte("`"+name[1]+"`")), "the manual lacks %s", name[1])
	}
}
