// Package lists has the operations on slices that package slices lacks. None changes its argument.
package lists

import "strings"

// First returns at most the first n elements.
func First[T any](all []T, n int) []T { return all[:min(len(all), n)] }

// Last returns at most the last n elements.
func Last[T any](all []T, n int) []T { return all[max(len(all)-n, 0):] }

// Filter returns the elements that pass a test. The result is never nil, so that JSON shows a list.
func Filter[T any](all []T, keep func(T) bool) []T {
	kept := []T{}
	for _, element := range all {
		if keep(element) {
			kept = append(kept, element)
		}
	}
	return kept
}

// Map converts each element. The result is never nil.
func Map[T, U any](all []T, convert func(T) U) []U {
	converted := make([]U, len(all))
	for i, element := range all {
		converted[i] = convert(element)
	}
	return converted
}

// Prefer returns the elements that pass a test, or all of them if none does.
func Prefer[T any](all []T, passes func(T) bool) []T {
	if kept := Filter(all, passes); len(kept) > 0 {
		return kept
	}
	return all
}

// MoveToEnd puts the elements that pass a test behind the others, and keeps the order of each group.
func MoveToEnd[T any](all []T, later func(T) bool) []T {
	return append(Filter(all, func(element T) bool { return !later(element) }), Filter(all, later)...)
}

// UniqueBy returns the first element for each key, in order.
func UniqueBy[T any, K comparable](all []T, key func(T) K) []T {
	seen := map[K]bool{}
	return Filter(all, func(element T) bool {
		k := key(element)
		isNew := !seen[k]
		seen[k] = true
		return isNew
	})
}

// Unique returns the first occurrence of each element, in order.
func Unique[T comparable](all []T) []T { return UniqueBy(all, func(element T) T { return element }) }

// NonBlank returns the values that are not blank, without their outer spaces.
func NonBlank(values []string) []string {
	return Filter(Map(values, strings.TrimSpace), func(value string) bool { return value != "" })
}
