package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
)

func tokensCommand() *cobra.Command {
	var url, file string
	var shoppers int
	cmd := &cobra.Command{
		Use:   "tokens",
		Short: "Log in test shoppers and write their tokens for JMeter",
		Long: `Log in test shoppers at your running service, with the owner key in SECKILL_ADMIN_KEY, and write one token a line.

The logins last two hours. What these shoppers buy takes real stock, but reaches no export or webhook.`,
		Example: `  SECKILL_ADMIN_KEY=sk_... seckill tokens
  seckill tokens --url https://sale.example.com/api --shoppers 5000 --out plans/tokens.txt`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			client, err := connectAsOwner(cmd, url)
			if err != nil {
				return err
			}
			defer client.Close()
			tokens, err := client.TestTokens(cmd.Context(), shoppers, progressBar)
			if err != nil {
				return err
			}
			if err := os.WriteFile(file, []byte(strings.Join(tokens, "\n")+"\n"), 0o600); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Wrote %d tokens to %s.\n", len(tokens), file)
			return nil
		},
	}
	addURLFlag(cmd, &url)
	cmd.Flags().IntVar(&shoppers, "shoppers", 1000, "how many shoppers to log in")
	cmd.Flags().StringVar(&file, "out", "tokens.txt", "the `FILE` to write, or to replace")
	cobra.CheckErr(cmd.MarkFlagFilename("out"))
	return cmd
}
