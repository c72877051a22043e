// Package e2e holds the tests that drive the built binary as its users do: on the command line,
// through an MCP client, and over HTTP.
package e2e
