package cli

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/seckill/seckill/idworker"
	"github.com/seckill/seckill/internal/app"
	"github.com/seckill/seckill/internal/config"
	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/service"
)

func idCommand() *cobra.Command {
	return group(&cobra.Command{
		Use:   "id",
		Short: "Take, decode and count IDs",
		Example: `  seckill id next --prefix invoice -n 3
  seckill id decode 679045389617151234
  seckill id count --day 2027-01-11`,
	}, nextIDCommand(), countIDsCommand(), &cobra.Command{
		Use:     "decode ID",
		Short:   "Show an ID's time and sequence",
		Example: "  seckill id decode 679045389617151234",
		Args:    cobra.ExactArgs(1),
		RunE:    decodeID,
	})
}

func nextIDCommand() *cobra.Command {
	next := &cobra.Command{Use: "next", Short: "Take new IDs", Example: "  seckill id next --prefix invoice -n 3", Args: cobra.NoArgs}
	count := next.Flags().IntP("count", "n", 1, "how many")
	return withWorker(next, "POST /admin/ids", func(worker *idworker.Worker, prefix string) error {
		ids, err := worker.NextN(next.Context(), prefix, *count)
		for _, id := range ids {
			fmt.Fprintln(next.OutOrStdout(), id)
		}
		return err
	})
}

func countIDsCommand() *cobra.Command {
	count := &cobra.Command{
		Use:     "count",
		Short:   "Show how many IDs were taken on a UTC day",
		Example: "  seckill id count --prefix order --day 2027-01-11",
		Args:    cobra.NoArgs,
	}
	typedDay := count.Flags().String("day", time.Now().UTC().Format(time.DateOnly), "the day")
	return withWorker(count, "GET /admin/id-counts", func(worker *idworker.Worker, prefix string) error {
		day, err := model.ParseTime(*typedDay, time.UTC)
		if err != nil {
			return fmt.Errorf("--day: %w", err)
		}
		n, err := worker.Count(count.Context(), prefix, day)
		if err == nil {
			fmt.Fprintln(count.OutOrStdout(), n)
		}
		return err
	})
}

// withWorker makes cmd run on the real Redis. Route is what to call when there is none.
func withWorker(cmd *cobra.Command, route string, run func(worker *idworker.Worker, prefix string) error) *cobra.Command {
	prefix := cmd.Flags().String("prefix", service.OrderPrefix, "the series")
	cmd.RunE = func(*cobra.Command, []string) error {
		cfg, err := config.Load(cmd.Flags())
		if err != nil {
			return err
		}
		if cfg.Embedded() {
			return fmt.Errorf("without SECKILL_REDIS_ADDRS the IDs are counted inside the server, out of this command's reach: call %s", route)
		}
		client, err := app.OpenRedis(cfg)
		if err != nil {
			return err
		}
		defer client.Close()
		return run(idworker.New(client, idworker.WithEpoch(cfg.IDEpoch)), *prefix)
	}
	return cmd
}

func decodeID(cmd *cobra.Command, args []string) error {
	cfg, err := config.Load(cmd.Flags())
	if err != nil {
		return err
	}
	id, err := strconv.ParseInt(strings.Trim(args[0], ` "`), 10, 64)
	if err != nil {
		return fmt.Errorf("%q is not an ID: give all of its digits, such as 679045389617151234", args[0])
	}
	parts, err := idworker.Decode(id, cfg.IDEpoch)
	if err == nil {
		fmt.Fprintf(cmd.OutOrStdout(), "time      %s\nsequence  %d\n", parts.Time.UTC().Format(time.RFC3339), parts.Sequence)
	}
	return err
}
