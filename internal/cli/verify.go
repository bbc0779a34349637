package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/seckill/seckill/internal/app"
)

func verifyCommand() *cobra.Command {
	var draw drawCheck
	cmd := &cobra.Command{
		Use:     "verify",
		Short:   "Check stock, limits and money against the stored orders",
		Long:    "Check stock, limits and money against the stored orders. It takes no lock, so it can run\nduring a sale, and it exits 1 on a breach, or if the database's settings could lose an order.\n\nWith --draw it needs no database: it recomputes one draw from what its site shows to anyone.",
		Example: "  seckill verify --data-dir /var/lib/seckill\n  seckill verify --draw https://shop.example/voucher/12/draw",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("draw") || draw != (drawCheck{}) {
				return draw.run(cmd.Context(), cmd.OutOrStdout())
			}
			return withSchema(verify)(cmd, args)
		},
	}
	cmd.Flags().StringVar(&draw.url, "draw", "", "`URL` of a draw to recompute")
	cmd.Flags().StringVar(&draw.seedHash, "seed-hash", "", "with --draw: the `hash` that you noted before it closed")
	cmd.Flags().StringVar(&draw.ticket, "ticket", "", "with --draw: a `ticket` that must be in it")
	return cmd
}

func verify(cmd *cobra.Command, a *app.App, _ []string) error {
	verdict, err := a.DB.Verify(cmd.Context())
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	for _, check := range verdict.Checks {
		if len(check.Breaches) == 0 {
			fmt.Fprintf(out, "ok      %s\n", check.Promise)
		} else {
			fmt.Fprintf(out, "BROKEN  %s: see %s %v\n", check.Promise, check.Subject, check.Breaches)
		}
	}
	if !verdict.Balanced() {
		return errors.Join(errors.New("the books do not balance"), a.CheckDurability(cmd.Context()))
	}
	fmt.Fprintf(out, "The books balance (vouchers: %d, orders: %d).\n", verdict.Vouchers, verdict.Orders)
	return a.CheckDurability(cmd.Context())
}
