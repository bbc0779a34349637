package model

import (
	"bytes"
	"crypto/aes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
)

// Ticket stands for an entrant in the public record of a draw.
type Ticket [aes.BlockSize]byte

// MarshalText writes 32 lower-case hex digits, the form that the rule of the draw hashes.
func (t Ticket) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, t[:]), nil }

// UnmarshalText reads what MarshalText wrote.
func (t *Ticket) UnmarshalText(text []byte) error {
	decoded, err := hex.AppendDecode(nil, bytes.TrimSpace(text))
	if err != nil || len(decoded) != len(t) {
		return errors.New("a ticket is 32 hex digits")
	}
	*t = Ticket(decoded)
	return nil
}

// Ticket is the shopper's ID, encrypted under a secret that is never shown. So no two are alike, none
// tells whose it is, and leaving and entering again brings the same one.
func (line *Line) Ticket(userID int64) (t Ticket) {
	if line.ticketCipher == nil {
		key := sha256.Sum256([]byte(line.Draw.TicketSecret))
		line.ticketCipher, _ = aes.NewCipher(key[:]) // it refuses only a key of the wrong size
	}
	binary.BigEndian.PutUint64(t[:], uint64(userID))
	line.ticketCipher.Encrypt(t[:], t[:])
	return t
}

// Tickets are those of some shoppers, in their order.
func (line *Line) Tickets(userIDs []int64) []Ticket {
	tickets := make([]Ticket, len(userIDs))
	for i, userID := range userIDs {
		tickets[i] = line.Ticket(userID)
	}
	return tickets
}

// The next three functions are the public rule of the draw, which docs/fair-sales.md spells out.

func hashSeed(seed string) string {
	hash := sha256.Sum256([]byte(seed))
	return hex.EncodeToString(hash[:])
}

// sortKey depends on every ticket, so even the seed foretells nothing until the last entry is in.
// It sorts the tickets in place.
func sortKey(seed string, tickets []Ticket) string {
	slices.SortFunc(tickets, func(a, b Ticket) int { return bytes.Compare(a[:], b[:]) })
	hash, text := sha256.New(), []byte(seed)
	hash.Write(text)
	for i := range tickets {
		text = hex.AppendEncode(text[:0], tickets[i][:])
		hash.Write(text)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// scoreOf ranks a ticket: the lowest is served first.
func scoreOf(sortKey string, t Ticket) score {
	text := make([]byte, 0, 2*(sha256.Size+len(t)))
	return sha256.Sum256(hex.AppendEncode(append(text, sortKey...), t[:]))
}

type score [sha256.Size]byte

func (s score) compare(other score) int { return bytes.Compare(s[:], other[:]) }

func (s score) lead() uint32 { return binary.BigEndian.Uint32(s[:]) }

// CheckDraw recomputes a draw from its public record: the result, and the tickets in their published order.
func CheckDraw(result DrawResult, tickets []Ticket) error {
	if hashSeed(result.Seed) != result.SeedHash {
		return errors.New("the seed does not match its published hash")
	}
	if int64(len(tickets)) != result.Tickets {
		return fmt.Errorf("%d tickets are listed, but %d were entered", len(tickets), result.Tickets)
	}
	key := sortKey(result.Seed, slices.Clone(tickets))
	var previous score
	for i, ticket := range tickets {
		next := scoreOf(key, ticket)
		if i > 0 && previous.compare(next) >= 0 {
			return fmt.Errorf("the ticket at rank %d is out of the order that the seed and the tickets give", i+1)
		}
		previous = next
	}
	return nil
}
