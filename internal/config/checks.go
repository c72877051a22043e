package config

// Checks holds the settings of validation.
type Checks struct{}

func (*Checks) settleChecks(*decoder) {}
