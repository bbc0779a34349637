package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/seckill/seckill/internal/app"
	"github.com/seckill/seckill/model"
)

var byCommandLine = model.Actor{Name: "seckill key", Staff: true}

func keyCommand() *cobra.Command {
	key := &cobra.Command{
		Use:   "key",
		Short: "Create, list and revoke staff keys",
		Long:  "Create, list and revoke staff keys. With no command, it makes another owner key.",
		Example: `  seckill key    make another owner key
  seckill key list`,
		Args: cobra.NoArgs,
		RunE: withSchema(createKey(&model.Key{Role: model.RoleOwner})),
	}
	key.AddCommand(createKeyCommand(), &cobra.Command{
		Use:     "list",
		Short:   "List the keys",
		Example: "  seckill key list",
		Args:    cobra.NoArgs,
		RunE:    withSchema(listKeys),
	}, &cobra.Command{
		Use:     "revoke ID",
		Short:   "End a key, on every instance at once",
		Example: "  seckill key revoke 2",
		Args:    cobra.ExactArgs(1),
		RunE:    withSchema(revokeKey),
	})
	return key
}

func createKeyCommand() *cobra.Command {
	var key model.Key
	create := &cobra.Command{
		Use:   "create",
		Short: "Make a key and print it, this once",
		Example: `  seckill key create --name deploy
  seckill key create --name "front till" --role cashier --shop 1`,
		Args: cobra.NoArgs,
		RunE: withSchema(createKey(&key)),
	}
	create.Flags().StringVar(&key.Name, "name", "", "who or what uses the key (default its role)")
	create.Flags().StringVar((*string)(&key.Role), "role", string(model.RoleOwner), "owner, manager, cashier or sessions")
	create.Flags().Int64Var(&key.ShopID, "shop", 0, "the shop of a manager or cashier")
	offer(create, "role", "owner", "manager", "cashier", "sessions")
	return create
}

// createKey keeps standard output to the secret alone, for scripts.
func createKey(wanted *model.Key) appCommand {
	return func(cmd *cobra.Command, a *app.App, _ []string) error {
		wanted.Name = cmp.Or(wanted.Name, string(wanted.Role))
		key, secret, err := a.Service.CreateKey(cmd.Context(), byCommandLine, *wanted)
		if err == nil {
			cmd.PrintErrf("This new %s key is shown only now; `seckill key revoke %d` ends it.\n", key.Role, key.ID)
			fmt.Fprintln(cmd.OutOrStdout(), secret)
		}
		return err
	}
}

func listKeys(cmd *cobra.Command, a *app.App, _ []string) error {
	keys, err := a.Service.Keys(cmd.Context())
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tROLE\tSHOP\tCREATED\tREVOKED\tNAME")
	for _, key := range keys {
		shop, revoked := "-", "-"
		if key.ShopID != 0 {
			shop = strconv.FormatInt(key.ShopID, 10)
		}
		if key.RevokeTime != nil {
			revoked = key.RevokeTime.Format(time.RFC3339)
		}
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\t%q\n", key.ID, key.Role, shop, key.CreateTime.Format(time.RFC3339), revoked, key.Name)
	}
	return table.Flush()
}

func revokeKey(cmd *cobra.Command, a *app.App, args []string) error {
	id, err := strconv.ParseInt(args[0], 10, 64)
	if err != nil {
		return fmt.Errorf("give the key's ID, a number from `seckill key list`")
	}
	return a.Service.RevokeKey(cmd.Context(), byCommandLine, id)
}
