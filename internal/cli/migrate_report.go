package cli

import (
	"fmt"
	"io"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/seckill/seckill/model"
)

func printSurvey(out io.Writer, survey model.Survey, zone *time.Location) {
	if survey.Resumed {
		fmt.Fprintln(out, "This is an hmdp database whose adoption was cut short.")
	} else {
		fmt.Fprintln(out, "This is an hmdp database.")
	}
	fmt.Fprintf(out, "The Java service's times are read in %s, and the database server's own in %s.\n\n", zone, survey.ServerZone)
	for _, table := range survey.Tables {
		fmt.Fprintf(out, "  %-20s %9d rows\n", table.Name, table.Rows)
	}
	printFindings(out, "Adoption deals with these:", survey.Oddities)
	printFindings(out, "These stop the adoption:", survey.Obstacles)
	fmt.Fprintln(out)
}

func printFindings(out io.Writer, heading string, findings []model.Finding) {
	if len(findings) > 0 {
		fmt.Fprintf(out, "\n%s\n", heading)
	}
	for _, f := range findings {
		examples := strings.Join(f.Examples, ", ")
		if more := f.Count - int64(len(f.Examples)); more > 0 {
			examples += fmt.Sprintf(" and %d more", more)
		}
		fmt.Fprintf(out, "\n  %s (%d): %s.\n    %s\n", f.What, f.Count, f.Remedy, examples)
	}
}

// progressLines writes whole lines, since a migration often runs with only a log to show for it.
func progressLines(out io.Writer) model.Progress {
	now := rate.Sometimes{Interval: 2 * time.Second}
	return func(step string, done, total int64) {
		line := func() { fmt.Fprintf(out, "%s: %d of %d\n", step, done, total) }
		switch {
		case total == 0:
			fmt.Fprintln(out, step)
		case done == total:
			line()
		default:
			now.Do(line)
		}
	}
}
