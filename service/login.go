package service

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"slices"
	"time"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

const (
	tokenLife     = 30 * 24 * time.Hour
	testTokenLife = 2 * time.Hour
)

// Me is who a token stands for.
func (s *Service) Me(ctx context.Context, token string) (model.User, error) {
	return s.redis.Login(ctx, token)
}

// Logout ends a token on every instance.
func (s *Service) Logout(ctx context.Context, token string) error {
	return s.redis.DeleteLogin(ctx, token)
}

// OpenSessions logs in the accounts of another site, and returns their tokens in the same order.
// Test shoppers are apart from real ones, whatever their IDs.
func (s *Service) OpenSessions(ctx context.Context, externalIDs []string, test bool) ([]string, error) {
	if err := model.CheckExternalIDs(externalIDs); err != nil {
		return nil, err
	}
	life := tokenLife
	if test {
		life = testTokenLife
	}
	var tokens []string
	// In parts, so that neither store keeps a sale waiting for long.
	for ids := range slices.Chunk(externalIDs, 500) {
		var users []model.User
		err := s.transact(ctx, func(tx *repository.Tx) (err error) {
			users, err = tx.UsersWithExternalIDs(ids, test, now())
			return err
		})
		if err != nil {
			return nil, err
		}
		issued, err := s.issueTokens(ctx, users, life)
		if err != nil {
			return nil, err
		}
		tokens = append(tokens, issued...)
	}
	return tokens, nil
}

func (s *Service) issueTokens(ctx context.Context, users []model.User, life time.Duration) ([]string, error) {
	tokens := make([]string, len(users))
	for i := range tokens {
		var secret [16]byte
		_, _ = rand.Read(secret[:]) // never fails
		tokens[i] = hex.EncodeToString(secret[:])
	}
	return tokens, s.redis.SaveLogins(ctx, tokens, users, life)
}
