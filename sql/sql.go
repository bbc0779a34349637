// Package sql holds the forward-only migrations, one folder for each dialect.
package sql

import "embed"

// Migrations has the folders "mysql" and "sqlite", which describe the same schema.
//
//go:embed mysql/*.sql sqlite/*.sql
var Migrations embed.FS
