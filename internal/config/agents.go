package config

// Agents holds the settings for several agents at once.
type Agents struct{}

func (*Agents) settleAgents(*decoder) {}
