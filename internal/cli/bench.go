package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"net"

	"github.com/spf13/cobra"

	"github.com/seckill/seckill/internal/config"
	"github.com/seckill/seckill/internal/loadgen"
)

type bench struct {
	plan   loadgen.Plan
	url    string
	asJSON bool
}

func benchCommand() *cobra.Command {
	b := &bench{plan: loadgen.Plan{Shoppers: 10_000, Stock: 10_000, Connections: 200}}
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Load-test your running service",
		Long: `Load-test your running service, with the owner key in SECKILL_ADMIN_KEY.

It publishes a voucher, sends a crowd for it, and exits 1 unless every acknowledged order is stored.
The voucher and the shoppers are marked as a test, so they reach no public list, export or webhook.`,
		Example: `  SECKILL_ADMIN_KEY=sk_... seckill bench
  seckill bench --url https://sale.example.com --shoppers 100000 --stock 500 --connections 1000
  seckill bench --rate 2000 --json > report.json`,
		Args: cobra.NoArgs,
		RunE: b.run,
	}
	addPlanFlags(cmd, &b.plan)
	addURLFlag(cmd, &b.url)
	cmd.Flags().BoolVar(&b.asJSON, "json", false, "print the report as JSON")
	return cmd
}

func (b *bench) run(cmd *cobra.Command, _ []string) error {
	client, err := connectAsOwner(cmd, b.url)
	if err != nil {
		return err
	}
	defer client.Close()
	report, err := sendCrowd(cmd, client, b.plan, 1)
	if err != nil {
		return err
	}
	if !b.asJSON {
		report.Print(cmd.OutOrStdout())
		return report.Err()
	}
	out := json.NewEncoder(cmd.OutOrStdout())
	out.SetIndent("", "  ")
	return errors.Join(out.Encode(report), report.Err())
}

func addURLFlag(cmd *cobra.Command, url *string) {
	cmd.Flags().StringVar(url, "url", "", "the service's `URL` (default this machine, at SECKILL_HTTP_ADDR)")
}

func connectAsOwner(cmd *cobra.Command, url string) (*loadgen.Client, error) {
	cfg, err := config.Load(cmd.Flags())
	if err != nil {
		return nil, err
	}
	if cfg.AdminKey == "" {
		return nil, errors.New("set SECKILL_ADMIN_KEY to an owner key of the service; `seckill key` makes one")
	}
	return loadgen.Connect(cmd.Context(), cmp.Or(url, fromThisMachine(cfg.HTTPAddr)), cfg.AdminKey)
}

// fromThisMachine turns an address to listen on into one to call.
func fromThisMachine(addr string) string {
	if host, port, _ := net.SplitHostPort(addr); host == "" || net.ParseIP(host).IsUnspecified() {
		return net.JoinHostPort("127.0.0.1", port)
	}
	return addr
}
