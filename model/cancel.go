package model

// Cancel gives back the unit of an unpaid order.
func (l *Ledger) Cancel(o *Order, by Actor) error {
	return l.giveBack(o, ActionCancel, by)
}

// Expire cancels an order if it is still unpaid and its time to pay has run out.
func (l *Ledger) Expire(o *Order) error {
	if o.Status != Unpaid || o.PayDeadline == nil || l.Now.Before(*o.PayDeadline) {
		return nil
	}
	return l.giveBack(o, ActionExpire, BySystem)
}

func (l *Ledger) giveBack(o *Order, action Action, by Actor) error {
	moved, err := l.move(o, action, by)
	if moved {
		o.CancelTime = &l.Now
	}
	return err
}
