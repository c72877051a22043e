//go:build !unix

package main

import "os"

// peakBytes returns 0, for not measured: this system does not say once a process has ended.
func peakBytes(*os.ProcessState) int { return 0 }
