package idworker

import (
	"errors"
	"fmt"
	"time"
)

// DefaultEpoch is 2022-01-01T00:00:00Z, from which the seconds last until 2090.
const DefaultEpoch = 1640995200

const (
	sequenceBits = 32
	maxSequence  = 1<<sequenceBits - 1
	maxSeconds   = 1<<31 - 1
)

// ErrID means that a number cannot be an ID.
var ErrID = errors.New("an ID is a positive number")

// Parts is what an ID is made of.
type Parts struct {
	Time     time.Time // in UTC, to the second
	Sequence uint32
}

// Decode takes apart an ID that was issued under epoch, in Unix seconds.
func Decode(id, epoch int64) (Parts, error) {
	if id <= 0 {
		return Parts{}, fmt.Errorf("%w, not %d", ErrID, id)
	}
	return Parts{
		Time:     time.Unix(epoch+id>>sequenceBits, 0).UTC(),
		Sequence: uint32(id & maxSequence),
	}, nil
}

// position is a place in a series. Its second is Unix time, whatever the epoch.
type position struct {
	second   int64
	sequence int64
}

func (p position) id(epoch int64) int64 {
	return (p.second-epoch)<<sequenceBits | p.sequence
}

func (p position) time() time.Time {
	return time.Unix(p.second, 0)
}
