// Package build says which build of docugraph is running.
package build

import "runtime/debug"

// version is set by the release build's linker flags.
var version string

// Version returns the release's version, else the module's as the Go tool recorded it, else "devel".
func Version() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
