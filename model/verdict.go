package model

// Check is one promise, and up to a few of the rows that break it.
type Check struct {
	Promise  string
	Subject  string // what the IDs in Breaches name
	Breaches []int64
}

// Verdict is the result of checking a database.
type Verdict struct {
	Vouchers int64
	Orders   int64
	Checks   []Check
}

// Balanced reports whether every promise holds.
func (v Verdict) Balanced() bool {
	for _, check := range v.Checks {
		if len(check.Breaches) > 0 {
			return false
		}
	}
	return true
}
