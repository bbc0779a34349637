package model

// ExamplesShown is how many of a finding's cases are named.
const ExamplesShown = 20

// Survey is what the database of the Java hmdp service holds, before it is adopted.
type Survey struct {
	ServerZone string
	Resumed    bool // an earlier run was cut short
	Tables     []TableSize
	Oddities   []Finding // adoption deals with these
	Obstacles  []Finding // the operator must
}

// TableSize counts a table's rows.
type TableSize struct {
	Name string
	Rows int64
}

// Finding is one kind of thing that a survey found, and what is to be done about it.
type Finding struct {
	What, Remedy string
	Count        int64
	Examples     []string
}

// Add counts one more case.
func (f *Finding) Add(example string) {
	if f.Count++; len(f.Examples) < ExamplesShown {
		f.Examples = append(f.Examples, example)
	}
}

// AppendFound adds the findings that have any case.
func AppendFound(list []Finding, findings ...Finding) []Finding {
	for _, f := range findings {
		if f.Count > 0 {
			list = append(list, f)
		}
	}
	return list
}

// QueuedOrder is a purchase that the Java service acknowledged.
type QueuedOrder struct {
	ID                int64 // 0 if the entry names none
	UserID, VoucherID string
}

// Progress tells how far a step of an adoption is. A step that counts no rows has a total of 0.
type Progress func(step string, done, total int64)
