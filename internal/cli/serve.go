package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/seckill/seckill/internal/app"
)

func serveCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "Run the service (the default command)",
		Example: `  seckill serve --http-addr :8081
  SECKILL_MYSQL_DSN='seckill:secret@tcp(db:3306)/seckill' SECKILL_REDIS_ADDRS=redis:6379 seckill serve`,
		Args: cobra.NoArgs,
		RunE: withApp(serve),
	}
}

func serve(cmd *cobra.Command, a *app.App, _ []string) error {
	server, err := a.Listen(cmd.Context())
	if err != nil {
		return err
	}
	if server.FirstKey != "" {
		fmt.Fprintf(cmd.OutOrStdout(), "\nThis is the owner key. It is shown only now; `seckill key create` makes another.\n\n  KEY=%s\n", server.FirstKey)
	}
	return server.Serve(cmd.Context())
}
