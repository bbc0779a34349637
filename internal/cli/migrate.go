package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/seckill/seckill/internal/app"
	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/service"
)

func migrateCommand() *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "migrate",
		Short: "Bring the database's schema up to date, or adopt an hmdp database",
		Long: `Bring the database's schema up to date. The service does this too when it starts.

Only this command adopts the database of the Java hmdp service. Back it up and stop that service first,
and set SECKILL_TIME_ZONE to the zone that it ran in. An adoption that is cut short goes on when run again.`,
		Example: `  SECKILL_MYSQL_DSN='seckill:secret@tcp(db:3306)/seckill' SECKILL_REDIS_ADDRS=redis:6379 seckill migrate
  SECKILL_TIME_ZONE=Asia/Shanghai seckill migrate --dry-run`,
		Args: cobra.NoArgs,
		RunE: withApp(func(cmd *cobra.Command, a *app.App, _ []string) error { return migrate(cmd, a, dryRun) }),
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "report what would be done, and change nothing")
	return cmd
}

func migrate(cmd *cobra.Command, a *app.App, dryRun bool) error {
	out, cfg := cmd.OutOrStdout(), a.Config
	adoption := service.Adoption{
		IDEpoch: cfg.IDEpoch, DryRun: dryRun, Progress: progressLines(cmd.ErrOrStderr()),
		Report: func(survey model.Survey) { printSurvey(out, survey, cfg.TimeZone) },
	}
	if cfg.TimeZoneSet {
		adoption.Zone = cfg.TimeZone
	}
	hmdp, err := a.Service.Adopt(cmd.Context(), adoption)
	switch {
	case err != nil:
		return err
	case hmdp && dryRun:
		fmt.Fprintln(out, "Nothing was changed. Without --dry-run, this database is adopted.")
	case hmdp:
		fmt.Fprintln(out, "The database is adopted, and its books balance.")
	case dryRun:
		have, want, err := a.DB.SchemaVersions(cmd.Context())
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "Nothing was changed. The schema is at version %d, and this build needs %d.\n", have, want)
	default:
		applied, err := a.DB.Migrate(cmd.Context())
		if err != nil {
			return err
		}
		for _, name := range applied {
			fmt.Fprintln(out, "Applied", name)
		}
		fmt.Fprintln(out, "The schema is up to date.")
	}
	return nil
}
