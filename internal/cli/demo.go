package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/seckill/seckill/idworker"
	"github.com/seckill/seckill/internal/app"
	"github.com/seckill/seckill/internal/config"
	"github.com/seckill/seckill/internal/loadgen"
)

const demoTour = `
The demo is serving, with a few made-up shops. Ctrl-C stops it and deletes its data.

  Shop page  %[1]s/
  Console    %[1]s/console
  Owner key  %[2]s

  1. On the shop page, log in with any mobile number, such as 13800138000. The code appears here.
  2. Claim the free coffee. Its order shows a redeem code.
  3. In the console, enter the owner key, and redeem that code at the till.

`

type demo struct {
	plan        loadgen.Plan
	addr        string
	keepServing bool
}

func demoCommand() *cobra.Command {
	d := &demo{plan: loadgen.Plan{Shoppers: 1000, Stock: 100, Connections: 1000}}
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Run a sale on temporary stores, and check the books",
		Long: `Start the real server on temporary stores, publish a voucher, send a crowd for it over HTTP,
and check the books. It reads no settings, so it cannot touch your stores, and it exits 0 only
if the books balance.`,
		Example: `  seckill demo
  seckill demo --shoppers 20000 --stock 5000
  seckill demo --serve    then click from login to redemption in a browser`,
		Args: cobra.NoArgs,
		RunE: d.run,
	}
	addPlanFlags(cmd, &d.plan)
	cmd.Flags().BoolVar(&d.keepServing, "serve", false, "keep serving afterwards, with made-up shops, and show the owner key")
	cmd.Flags().StringVar(&d.addr, "http-addr", "127.0.0.1:0", "`host:port` to listen on; port 0 is any free one")
	return cmd
}

func (d *demo) run(cmd *cobra.Command, _ []string) (err error) {
	signal.Ignore(syscall.SIGPIPE) // or `seckill demo | head` would leave its folder behind
	cfg := config.Default()
	cfg.HTTPAddr, cfg.SMS, cfg.LogLevel = d.addr, "console", slog.LevelWarn
	cfg.PurchaseTimeout = 30 * time.Second // the crowd takes its share of this machine's CPU
	if cfg.DataDir, err = os.MkdirTemp("", "seckill-demo-"); err != nil {
		return err
	}
	defer os.RemoveAll(cfg.DataDir)
	a, err := app.Open(cmd.Context(), cfg, cmd.OutOrStdout())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, a.Close()) }()
	server, err := a.Listen(cmd.Context())
	if err != nil {
		return err
	}

	// The server outlives an interrupt until the crowd has hung up.
	serving, stop := context.WithCancel(context.WithoutCancel(cmd.Context()))
	stopped := make(chan error)
	go func() { stopped <- server.Serve(serving) }()
	err = d.show(cmd, server)
	stop()
	return errors.Join(err, <-stopped)
}

func (d *demo) show(cmd *cobra.Command, server *app.Server) error {
	ctx, out := cmd.Context(), cmd.OutOrStdout()
	fmt.Fprintf(out, "Server    %s, on a temporary SQLite file and an in-process Redis\n", server.URL())
	client, err := loadgen.Connect(ctx, server.URL(), server.FirstKey)
	if err != nil {
		return err
	}
	defer client.Close()
	if d.plan.ShopID, err = client.Create(ctx, "/shop", demoCafe); err != nil {
		return err
	}
	report, err := sendCrowd(cmd, client, d.plan, 2) // both ends of a connection are in this process
	if err != nil {
		return err
	}
	report.Print(out)
	if id, err := strconv.ParseInt(report.AnOrderID, 10, 64); err == nil {
		parts, err := idworker.Decode(id, server.Config.IDEpoch)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "One ID    %d is second %s, sequence %d\n", id, parts.Time.Format(time.RFC3339), parts.Sequence)
	}
	fmt.Fprintln(out, "\nseckill verify")
	if err := errors.Join(report.Err(), verify(cmd, server.App, nil)); err != nil || !d.keepServing {
		return err
	}

	if err := openDemoShops(ctx, client, d.plan.ShopID); err != nil {
		return err
	}
	fmt.Fprintf(out, demoTour, server.URL(), server.FirstKey)
	<-ctx.Done()
	return nil
}
