package service

// TraceRequest asks for the traceability matrix.
type TraceRequest struct {
	// Target narrows it to the rows that hold a node, or anything inside it. Empty for all.
	Target string
	Gaps   bool // only the rows that are not proven
	Limit  int  // the most rows to list; zero for all
}

// Trace is the matrix from requirements to evidence.
type Trace struct {
	Rows     []TraceRow `json:"rows"`
	Total    int        `json:"total"` // of rows, before any limit
	Coverage Coverage   `json:"coverage"`
}

// A TraceRow is one path from a requirement to a criterion. Any step may be missing.
type TraceRow struct {
	Requirement *Summary   `json:"requirement"`
	Story       *Summary   `json:"story"`
	Task        *Summary   `json:"task"`
	Criterion   *Criterion `json:"criterion"` // the task's, or the story's in a row with no task
	// State is uncovered (no work), unspecified (no criterion), pending, fail, blocked, stale or pass.
	State string `json:"state"`
}

// Coverage counts each node of a Trace once, whatever its limit.
type Coverage struct {
	Requirements Share `json:"requirements"` // that some work covers
	Stories      Share `json:"stories"`      // that have a task
	Tasks        Share `json:"tasks"`        // that are done
	Criteria     Share `json:"criteria"`     // that pass
}

// A Share is a part of a total.
type Share struct {
	Count int `json:"count"`
	Total int `json:"total"`
}
