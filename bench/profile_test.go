package main

import (
	"errors"
	"flag"
	"testing"

	"github.com/docugraph/docugraph/bench/corpus"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/parse"
)

// These benchmarks do the command's work within one process, where it can be profiled.

var folder = flag.String("folder", "", "the project to benchmark (default: a generated one of 10,000 nodes)")

func projectDir(b *testing.B) string {
	if *folder != "" {
		return *folder
	}
	dir := b.TempDir()
	if err := corpus.Generate(10_000, 1).Write(dir); err != nil {
		b.Fatal(err)
	}
	return dir
}

func BenchmarkValidate(b *testing.B) {
	dir := projectDir(b)
	for _, name := range []string{"uncached", "cached"} {
		b.Run(name, func(b *testing.B) {
			validate := func() {
				s, err := service.New(service.Options{Root: dir, NoCache: name == "uncached"})
				if err != nil {
					b.Fatal(err)
				}
				_, err = s.Validate(b.Context(), maintain.ValidateRequest{})
				if err := errors.Join(err, s.Close()); err != nil {
					b.Fatal(err)
				}
			}
			validate()
			b.ReportAllocs()
			for b.Loop() {
				validate()
			}
		})
	}
}

func BenchmarkWarmBundle(b *testing.B) {
	dir := projectDir(b)
	g, loadErr := parse.Load(dir)
	s, err := service.New(service.Options{Root: dir})
	if err := errors.Join(loadErr, err); err != nil {
		b.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	targets := targetsOf(g)
	bundle := func(i int) {
		if _, err := s.Bundle(b.Context(), query.BundleRequest{Target: targets[i%len(targets)].address}); err != nil {
			b.Fatal(err)
		}
	}
	bundle(0)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		bundle(i)
	}
}
