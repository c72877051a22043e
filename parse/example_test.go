package parse_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/docugraph/docugraph/parse"
)

func ExampleLoad() {
	g, err := parse.Load("../fixtures/product")
	if err != nil {
		log.Fatal(err)
	}
	table, err := g.Resolve("table:users")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(filepath.Base(table.Document.Path))
	// Output: 01_DATABASE_SCHEMA.md
}

func ExampleLoad_wrongFolder() {
	_, err := parse.Load("no/such/folder")
	fmt.Println(errors.Is(err, parse.ErrNoDocuments))
	// Output: true
}

// A long-running program opens a project once, and takes a snapshot for each request.
func ExampleOpen() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	project, err := parse.Open(dir, parse.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer project.Close()

	for _, status := range []string{"todo", "done"} {
		if err := os.WriteFile(filepath.Join(project.Root(), "BE-01.md"), []byte("---\nstatus: "+status+"\n---\n"), 0o644); err != nil {
			log.Fatal(err)
		}
		snapshot, err := project.Snapshot()
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(snapshot.Graph.Document("BE-01.md").Root().Status, snapshot.Configuration == "")
	}
	// Output:
	// TODO true
	// DONE true
}

// An editor sees the faults of text that is not saved yet.
func ExampleProject_Compile() {
	project, err := parse.Open("../fixtures/product", parse.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer project.Close()
	unsaved := parse.Overlay{Files: map[string]string{"BE-90.md": "---\ndepends_on: [US-99]\n---\n"}}
	snapshot, err := project.Compile(context.Background(), unsaved)
	if err != nil {
		log.Fatal(err)
	}
	for _, fault := range snapshot.Graph.Links(snapshot.Graph.Document("BE-90.md")).Diagnostics {
		fmt.Println(fault.Line, fault.Message)
	}
	// Output: 2 BE-90 depends on US-99, which does not exist
}

// A command that runs once keeps a cache for its next run, and says why it is slow when it is.
func ExampleOptions() {
	caches, err := os.UserCacheDir()
	if err != nil {
		log.Fatal(err)
	}
	project, err := parse.Open(".", parse.Options{
		CacheDir: filepath.Join(caches, "my-tool"),
		Progress: func(p parse.Progress) {
			if !p.Done {
				log.Printf("read %d of %d files", p.Read, p.Total)
			}
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	defer project.Close() // which waits for the cache to be written
	snapshot, err := project.Snapshot()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(snapshot.Graph.Documents()), "documents")
}
