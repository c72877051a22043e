package config

// Work holds the settings of the work loop.
type Work struct{}

func (*Work) settleWork(*decoder) {}
