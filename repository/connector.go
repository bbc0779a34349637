package repository

import (
	"context"
	"database/sql/driver"
	"time"
)

const (
	connectTimeout = 5 * time.Second
	// connectionLife lets busy connections follow a name or a proxy to a new primary.
	connectionLife = 30 * time.Second
)

// boundedConnector gives up on a server that accepts a connection and then says nothing. The driver's own timeout
// covers only the dial, and database/sql also connects in the background, one at a time and with no deadline.
type boundedConnector struct{ driver.Connector }

func (c boundedConnector) Connect(ctx context.Context) (driver.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	return c.Connector.Connect(ctx)
}
