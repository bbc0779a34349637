package service

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

// Adoption says how to take over the database of the Java hmdp service.
type Adoption struct {
	Zone    *time.Location // the one that the Java service ran in; nil if the operator has not said
	IDEpoch int64
	DryRun  bool

	Report   func(model.Survey) // called before anything changes
	Progress model.Progress
}

// Adopt takes over the database if it is hmdp's, and reports whether it was.
func (s *Service) Adopt(ctx context.Context, o Adoption) (bool, error) {
	if needs, err := s.db.NeedsAdoption(ctx); !needs {
		return false, err
	}
	if o.Zone == nil {
		return true, errors.New("this is an hmdp database, whose times carry no zone: set SECKILL_TIME_ZONE to the zone that the Java service ran in, such as Asia/Shanghai")
	}
	adoption, err := s.db.OpenAdoption(ctx, o.Zone)
	if err != nil {
		return true, err
	}
	defer adoption.Close()
	// Another run may have finished while this one waited.
	if needs, err := s.db.NeedsAdoption(ctx); !needs {
		return false, err
	}
	if !adoption.Copied() {
		o.Progress("reading the hmdp database", 0, 0)
		survey, err := s.survey(ctx, adoption, o.IDEpoch)
		if err != nil {
			return true, err
		}
		if o.Report(survey); len(survey.Obstacles) > 0 {
			return true, errors.New("the database cannot be adopted as it is, and nothing was changed")
		}
	}
	if o.DryRun {
		return true, nil
	}
	if err := adoption.Run(ctx, o.Progress); err != nil {
		return true, fmt.Errorf("the adoption stopped, and `seckill migrate` will go on from here: %w", err)
	}
	return true, nil
}

func (s *Service) survey(ctx context.Context, adoption *repository.Adoption, idEpoch int64) (model.Survey, error) {
	survey, err := adoption.Survey(idEpoch)
	if err != nil || len(survey.Tables) == 0 {
		return survey, err
	}
	unstored := model.Finding{
		What: "Orders that the Java service acknowledged but never stored",
		Remedy: fmt.Sprintf("let it drain %s in Redis; if it has given up on these, insert them yourself, or save the output of XRANGE %[1]s - + "+
			"and give them up too with XTRIM %[1]s MAXLEN 0",
			repository.HmdpQueue),
	}
	err = s.redis.ReadHmdpQueue(ctx, func(queued []model.QueuedOrder) error {
		orders, err := adoption.Unstored(queued)
		for _, order := range orders {
			unstored.Add(fmt.Sprintf("%d (shopper %s, voucher %s)", order.ID, order.UserID, order.VoucherID))
		}
		return err
	})
	survey.Obstacles = model.AppendFound(survey.Obstacles, unstored)
	return survey, err
}
