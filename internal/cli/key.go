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
	return group(&cobra.Command{
		Use:   "key",
		Short: "Create, list and revoke staff keys",
		Example: `  seckill key create    make another owner key
  seckill key list`,
	}, createKeyCommand(), &cobra.Command{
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
}

func createKeyCommand() *cobra.Command {
	var key model.Key
	create := &cobra.Command{
		Use:   "create",
		Short: "Make a key and print it, this once",
		Example: `  seckill key create --name deploy
  seckill key create --name "front till" --role cashier --shop 1`,
		Args: cobra.NoArgs,
		RunE: withSchema(func(cmd *cobra.Command, a *app.App, _ []string) error {
			key.Name = cmp.Or(key.Name, string(key.Role))
			_, secret, err := a.Service.CreateKey(cmd.Context(), byCommandLine, key)
			if err == nil {
				fmt.Fprintln(cmd.OutOrStdout(), secret)
			}
			return err
		}),
	}
	create.Flags().StringVar(&key.Name, "name", "", "who or what uses the key (default its role)")
	create.Flags().StringVar((*string)(&key.Role), "role", string(model.RoleOwner), "owner, manager, cashier or sessions")
	create.Flags().Int64Var(&key.ShopID, "shop", 0, "the shop of a manager or cashier")
	offer(create, "role", "owner", "manager", "cashier", "sessions")
	return create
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
