package workflow

// The tests use the service, which imports this package, so they are in a package of their own.
var (
	ReserveNumber            = (*Transaction).reserveNumber
	CreateFile               = (*Transaction).createFile
	ClaimItem                = (*Transaction).claim
	ClaimAndEnter            = (*Transaction).claimAndEnter
	RememberExternalID       = (*Transaction).rememberExternalID
	RefuseIfCreatedElsewhere = (*Transaction).refuseIfCreatedElsewhere
	RenewAndPrune            = (*Transaction).renewAndPrune
)

const Retention = retention
