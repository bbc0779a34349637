package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/seckill/seckill/internal/app"
)

const welcome = `
This is the owner key. It is shown only now; "seckill key" makes another.

KEY=%[1]s

For a first order, paste that line and these into another shell. Or open %[2]s/console.

URL=%[2]s
%[3]s
`

// firstOrder is in the READMEs too, word for word.
const firstOrder = `SHOP=$(curl -fsS $URL/shop -H "Authorization: $KEY" -d '{"name":"Noodle house"}' | tr -dc 0-9)
SALE=$(curl -fsS $URL/voucher/seckill -H "Authorization: $KEY" -d '{"shopId":'$SHOP',"title":"100 for 80",
  "payValue":8000,"actualValue":10000,"stock":100,"endTime":"2089-01-01T00:00:00Z"}' | tr -dc 0-9)
TOKEN=$(curl -fsS $URL/admin/sessions -H "Authorization: $KEY" -d '{"externalIds":["shopper-1"]}' | cut -d'"' -f6)
curl -sS -X POST $URL/voucher-order/seckill/$SALE -H "Authorization: $TOKEN"
`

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
		fmt.Fprintf(cmd.OutOrStdout(), welcome, server.FirstKey, server.URL(), firstOrder)
	}
	return server.Serve(cmd.Context())
}
