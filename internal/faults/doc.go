// Package faults is the fault suite. It runs the built service and its stores as processes on loopback,
// breaks them in mid-sale, and compares what a crowd was told with what the database holds.
// `make faults` runs it, and docs/faults.md describes it.
//
// The crowd and the checker know the service only by its HTTP API and its tables.
package faults
