package cli

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/seckill/seckill/internal/loadgen"
)

// addPlanFlags lets the user resize the sale of demo or bench. The plan holds the defaults.
func addPlanFlags(cmd *cobra.Command, plan *loadgen.Plan) {
	flags := cmd.Flags()
	flags.IntVar(&plan.Shoppers, "shoppers", plan.Shoppers, "how many shoppers try to buy, once each")
	flags.IntVar(&plan.Stock, "stock", plan.Stock, "units on sale")
	flags.IntVar(&plan.Connections, "connections", plan.Connections, "HTTP connections, each with one purchase in flight")
	flags.IntVar(&plan.Rate, "rate", 0, "shoppers who arrive each second (default as fast as they are answered)")
	cmd.PreRunE = func(*cobra.Command, []string) error { return plan.Validate() }
}

// sendCrowd runs the plan within the limit on open files, of which a connection takes filesEach.
func sendCrowd(cmd *cobra.Command, client *loadgen.Client, plan loadgen.Plan, filesEach int) (loadgen.Report, error) {
	if most := loadgen.MostConnections(filesEach); most < min(plan.Connections, plan.Shoppers) {
		fmt.Fprintf(cmd.ErrOrStderr(), "The limit on open files (ulimit -n) lowers --connections to %d.\n", most)
		plan.Connections = most
	}
	return client.Run(cmd.Context(), plan, progressBar)
}

// progressBar draws only on a terminal, so that a saved report stays clean.
func progressBar(stage string, steps int) func(int) {
	if steps <= 0 || !term.IsTerminal(int(os.Stderr.Fd())) {
		return func(int) {}
	}
	bar := progressbar.NewOptions(steps, progressbar.OptionSetDescription(stage), progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	return func(done int) { _ = bar.Add(done) } // a bar that cannot be drawn must not end the run
}
