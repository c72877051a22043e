package mcp_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"strings"

	"github.com/docugraph/docugraph/mcp"
)

// A program would pass os.Stdin and os.Stdout. Here a scripted client asks for one table.
func ExampleServe() {
	client := strings.NewReader(`
{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"example","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"search","arguments":{"query":"password","kind":"table","limit":1}}}
`)
	var replies bytes.Buffer
	if err := mcp.Serve(context.Background(), client, &replies, mcp.Options{Root: "../fixtures/product", ReadOnly: true, NoCache: true}); err != nil {
		log.Fatal(err)
	}

	var reply struct {
		Result struct{ Content []struct{ Text string } }
	}
	var found struct {
		Results []struct{ ID, Path string }
	}
	_, last, _ := bytes.Cut(replies.Bytes(), []byte("\n"))
	if err := json.Unmarshal(last, &reply); err != nil {
		log.Fatal(err)
	}
	if err := json.Unmarshal([]byte(reply.Result.Content[0].Text), &found); err != nil {
		log.Fatal(err)
	}
	fmt.Println(found.Results)
	// Output: [{table:users docs/01_DATABASE_SCHEMA.md}]
}
