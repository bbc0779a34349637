package service

import (
	"context"
	"time"
)

// PhoneLogin says where login codes go.
type PhoneLogin string

// The places.
const (
	PhoneLoginOff     PhoneLogin = "off"
	PhoneLoginSMS     PhoneLogin = "sms"
	PhoneLoginConsole PhoneLogin = "console"
)

// PhoneLogin tells a page whether to offer it.
func (s *Service) PhoneLogin() PhoneLogin {
	switch {
	case s.sms != nil:
		return PhoneLoginSMS
	case s.console != nil:
		return PhoneLoginConsole
	default:
		return PhoneLoginOff
	}
}

// Now reads the clock that opens and closes sales.
func (s *Service) Now(ctx context.Context) (time.Time, error) {
	return s.db.Now(ctx)
}
