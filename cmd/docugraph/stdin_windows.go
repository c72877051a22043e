package main

import "io"

// polled changes nothing here, since the runtime cannot poll an inherited pipe.
func polled(stdin io.Reader) (input io.Reader, restore func()) { return stdin, func() {} }
