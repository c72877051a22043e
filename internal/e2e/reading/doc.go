// Package reading tests the compiler on files as people really save them: odd encodings, faulty
// front matter, awkward links, hostile sizes.
package reading
