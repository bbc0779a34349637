// Package cli is the command line: one file for each command.
package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/seckill/seckill/internal/app"
	"github.com/seckill/seckill/internal/config"
)

// Main runs the command in the program's arguments and returns the exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	if rootCommand().ExecuteContext(ctx) != nil {
		return 1
	}
	return 0
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "seckill",
		Short: "A coupon flash-sale backend whose acknowledged orders are already on disk",
		Long:  "A coupon flash-sale backend whose acknowledged orders are already on disk.\nWith no command, it serves.",
		Example: `  seckill demo    run a sale on temporary stores, and check the books
  seckill         serve on 127.0.0.1:8081, storing orders in ./data`,
		Args:         cobra.NoArgs,
		RunE:         withApp(serve),
		SilenceUsage: true,
	}
	config.AddFlags(root.PersistentFlags())
	root.AddCommand(serveCommand(), migrateCommand(), verifyCommand(), keyCommand(), idCommand(), versionCommand())
	return root
}

type appCommand func(cmd *cobra.Command, a *app.App, args []string) error

// withApp runs a command on the configured stores.
func withApp(run appCommand) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		cfg, err := config.Load(cmd.Flags())
		if err != nil {
			return err
		}
		a, err := app.Open(cmd.Context(), cfg, cmd.ErrOrStderr())
		if err != nil {
			return err
		}
		return errors.Join(run(cmd, a, args), a.Close())
	}
}

// withSchema is withApp for a command that needs the tables but must not migrate them.
func withSchema(run appCommand) func(*cobra.Command, []string) error {
	return withApp(func(cmd *cobra.Command, a *app.App, args []string) error {
		if err := a.DB.CheckSchema(cmd.Context()); err != nil {
			return err
		}
		return run(cmd, a, args)
	})
}
