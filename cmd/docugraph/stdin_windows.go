package main

import "io"

// pollableStdin changes nothing here, since the runtime cannot poll an inherited pipe.
func pollableStdin(stdin io.Reader) (input io.Reader, restore func()) { return stdin, func() {} }
