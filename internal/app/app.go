// Package app wires the stores and the layers into one service that commands and tests start and close.
package app

import (
	"context"
	"errors"
	"io"
	"log/slog"

	"github.com/redis/go-redis/v9"

	"github.com/seckill/seckill/idworker"
	"github.com/seckill/seckill/internal/config"
	"github.com/seckill/seckill/internal/metrics"
	"github.com/seckill/seckill/repository"
	"github.com/seckill/seckill/service"
)

// App is the service on its stores, before it listens.
type App struct {
	Config  config.Config
	Log     *slog.Logger
	DB      *repository.Database
	Redis   redis.UniversalClient
	Service *service.Service

	metrics *metrics.Metrics // nil when off
	closers []io.Closer
}

// Open connects to the stores. It neither migrates nor locks the data folder, so it works beside a
// running server. Login codes for SECKILL_SMS=console go to console, and so does the log.
func Open(ctx context.Context, cfg config.Config, console io.Writer) (*App, error) {
	a := &App{Config: cfg, Log: newLog(console, cfg.LogLevel)}
	if err := a.open(ctx, console); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

func (a *App) open(ctx context.Context, console io.Writer) (err error) {
	cfg := a.Config
	if a.DB, err = openDatabase(ctx, cfg); err != nil {
		return err
	}
	a.closers = append(a.closers, a.DB)
	if a.Redis, err = OpenRedis(cfg); err != nil {
		return err
	}
	a.closers = append(a.closers, a.Redis)
	if err := a.watchStores(); err != nil {
		return err
	}

	options := service.Options{
		DB: a.DB, Redis: repository.NewRedis(a.Redis), Log: a.Log, Metrics: a.metrics, Timeout: cfg.PurchaseTimeout, AdminKey: cfg.AdminKey,
		IDs: idworker.New(a.Redis, idworker.WithEpoch(cfg.IDEpoch), idworker.WithTimeout(cfg.PurchaseTimeout)),
	}
	switch cfg.SMS {
	case "":
	case "console":
		options.Console = console
	default:
		if options.SMS, err = service.NewReceiver(cfg.SMS, cfg.SMSSecret); err != nil {
			return err
		}
	}
	if cfg.WebhookURL != "" {
		if options.Webhooks, err = service.NewReceiver(cfg.WebhookURL, cfg.WebhookSecret); err != nil {
			return err
		}
	}
	a.Service = service.New(options)
	return nil
}

// Close disconnects from the stores.
func (a *App) Close() error {
	var errs []error
	for _, closer := range a.closers {
		errs = append(errs, closer.Close())
	}
	a.closers = nil
	return errors.Join(errs...)
}
