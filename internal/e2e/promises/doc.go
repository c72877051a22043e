// Package promises guards what docugraph has promised: the released names, the order of its
// packages, and that the commands in its manual run. It holds only tests and their snapshots.
package promises
