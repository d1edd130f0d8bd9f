package balance

// ForgetPublished makes the next report play the published maps again.
func ForgetPublished() { lastYardstick.Store(nil) }
