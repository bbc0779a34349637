// Package cli is the command line: one file for each command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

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
		Example: `  seckill demo                         run a sale on temporary stores, and check the books
  seckill                              serve on 127.0.0.1:8081, storing orders in ./data
  source <(seckill completion bash)    complete commands and flags; also zsh, fish and powershell`,
		RunE:         withApp(serve),
		SilenceUsage: true,
	}
	root.AddCommand(serveCommand(), migrateCommand(), verifyCommand(), keyCommand(), idCommand(), benchCommand(), tokensCommand())
	addSettingFlags(root, root.Flags())
	for _, cmd := range root.Commands() {
		addSettingFlags(cmd, cmd.PersistentFlags())
	}
	root.AddCommand(demoCommand(), versionCommand()) // they read no settings

	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	return root
}

func addSettingFlags(cmd *cobra.Command, flags *pflag.FlagSet) {
	config.AddFlags(flags)
	cobra.CheckErr(errors.Join(cobra.MarkFlagFilename(flags, "config", "yaml", "yml"), cobra.MarkFlagDirname(flags, "data-dir")))
	offer(cmd, "log-level", "debug", "info", "warn", "error")
}

// offer lets the shell complete a flag's value.
func offer(cmd *cobra.Command, flag string, values ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

// group makes a command that only holds others. Without a RunE, cobra would let a misspelt one exit 0.
func group(cmd *cobra.Command, members ...*cobra.Command) *cobra.Command {
	cmd.Args = cobra.NoArgs
	cmd.RunE = func(*cobra.Command, []string) error {
		cmd.PrintErrln(cmd.UsageString())
		return fmt.Errorf("`%s` needs one of the commands above", cmd.CommandPath())
	}
	cmd.AddCommand(members...)
	return cmd
}

type appCommand func(cmd *cobra.Command, a *app.App, args []string) error

// withApp runs a command on the configured stores.
func withApp(run appCommand) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		cfg, err := config.Load(cmd.Flags())
		if err != nil {
			return err
		}
		return run.on(cfg, cmd, args)
	}
}

// withSchema is withApp for a command that needs the tables, and must create neither them nor their folder.
func withSchema(run appCommand) func(*cobra.Command, []string) error {
	var checked appCommand = func(cmd *cobra.Command, a *app.App, args []string) error {
		if err := a.DB.CheckSchema(cmd.Context()); err != nil {
			return err
		}
		return run(cmd, a, args)
	}
	return func(cmd *cobra.Command, args []string) error {
		cfg, err := config.Load(cmd.Flags())
		if err != nil {
			return err
		}
		if _, err := os.Stat(cfg.DataDir); err != nil && cfg.Embedded() {
			return fmt.Errorf("%w: give the service's --data-dir, or run `seckill migrate` to start a new one", err)
		}
		return checked.on(cfg, cmd, args)
	}
}

func (run appCommand) on(cfg config.Config, cmd *cobra.Command, args []string) error {
	a, err := app.Open(cmd.Context(), cfg, cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	return errors.Join(run(cmd, a, args), a.Close())
}
