package app

import (
	"context"
	"fmt"
	"strings"
)

// CheckDurability fails if the database could lose an order that was acknowledged, unless the operator accepts that.
func (a *App) CheckDurability(ctx context.Context) error {
	risks, err := a.DB.CommitRisks(ctx)
	if err != nil {
		return fmt.Errorf("read the database's settings: %w", err)
	}
	if len(risks) > 0 && !a.Config.AllowUnsafeCommits {
		return fmt.Errorf("the database could lose acknowledged orders:\n  %s\nchange that on the database, or accept it with SECKILL_ALLOW_UNSAFE_COMMITS=true",
			strings.Join(risks, "\n  "))
	}
	for _, risk := range risks {
		a.Log.Warn("the database could lose acknowledged orders", "reason", risk)
	}
	return nil
}
