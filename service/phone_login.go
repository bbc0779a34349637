package service

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"time"

	"golang.org/x/text/width"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

const (
	codeLife  = 5 * time.Minute
	codeTries = 5
)

// The quotas for an address are loose, since a whole crowd may come through one proxy.
var (
	codesToPhoneAMinute = repository.Quota{Name: "code-minute", Uses: 1, Window: time.Minute}
	codesToPhoneADay    = repository.Quota{Name: "code-day", Uses: 10, Window: 24 * time.Hour}
	codesFromAddress    = repository.Quota{Name: "code-address", Uses: 1200, Window: time.Minute}
	codesOverall        = repository.Quota{Name: "code-all", Uses: 3000, Window: time.Minute}
	loginsFromAddress   = repository.Quota{Name: "login-address", Uses: 2400, Window: time.Minute}
)

var errNoSMS = model.NotConfigured(model.KindRefused, "SECKILL_SMS")

// SendCode sends a login code to a phone. The address is the caller's.
func (s *Service) SendCode(ctx context.Context, typedPhone, address string) (err error) {
	phone, err := s.beginPhoneLogin(ctx, typedPhone, codesFromAddress, address)
	if err != nil {
		return err
	}
	for _, use := range []struct {
		quota   repository.Quota
		subject string
	}{{codesToPhoneAMinute, phone}, {codesToPhoneADay, phone}, {codesOverall, ""}} {
		if err := s.spend(ctx, use.quota, use.subject); err != nil {
			return err
		}
		// A code that was never sent does not count. One that timed out may still arrive, and does.
		defer func() {
			if err != nil && ctx.Err() == nil {
				_ = s.redis.Unspend(ctx, use.quota, use.subject)
			}
		}()
	}
	number, err := rand.Int(rand.Reader, big.NewInt(1_000_000))
	if err != nil {
		return err
	}
	code := fmt.Sprintf("%06d", number)
	if err := s.redis.SaveLoginCode(ctx, phone, code, codeTries, codeLife); err != nil {
		return err
	}
	if err := s.deliverCode(ctx, phone, code); err != nil {
		// Otherwise a sender that is down would give unlimited codes to guess at.
		return errors.Join(err, s.redis.DeleteLoginCode(ctx, phone))
	}
	return nil
}

func (s *Service) deliverCode(ctx context.Context, phone, code string) error {
	if s.sms == nil {
		_, err := fmt.Fprintf(s.console, "Login code for %s: %s\n", model.MaskPhone(phone), code)
		return err
	}
	body, err := json.Marshal(struct {
		Phone            string `json:"phone"`
		Code             string `json:"code"`
		ExpiresInSeconds int    `json:"expiresInSeconds"`
	}{phone, code, int(codeLife.Seconds())})
	if err != nil {
		return err
	}
	return s.sms.post(ctx, "sms_"+rand.Text(), body)
}

// Login trades a phone's code for a token. The first login makes the account.
func (s *Service) Login(ctx context.Context, typedPhone, typedCode, address string) (string, error) {
	code := strings.Join(strings.Fields(width.Fold.String(typedCode)), "")
	if code == "" {
		return "", model.Missing("code")
	}
	phone, err := s.beginPhoneLogin(ctx, typedPhone, loginsFromAddress, address)
	if err != nil {
		return "", err
	}
	right, err := s.redis.TakeLoginCode(ctx, phone, code)
	if err != nil {
		return "", err
	}
	if !right {
		return "", model.ErrWrongLoginCode
	}
	var user model.User
	err = s.transact(ctx, func(tx *repository.Tx) (err error) {
		user, err = tx.UserWithPhone(phone, now())
		return err
	})
	if err != nil {
		return "", err
	}
	tokens, err := s.issueTokens(ctx, []model.User{user}, tokenLife)
	return tokens[0], err
}

func (s *Service) beginPhoneLogin(ctx context.Context, typedPhone string, quota repository.Quota, address string) (phone string, err error) {
	if phone, err = model.ParsePhone(typedPhone); err != nil {
		return "", model.Invalid("phone", err.Error(), "手机号格式错误")
	}
	if s.sms == nil && s.console == nil {
		return "", errNoSMS
	}
	return phone, s.spend(ctx, quota, address)
}
