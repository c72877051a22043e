package service

import "slices"

// Metadata says how much of a list is shown.
type Metadata struct {
	Count        int  `json:"count"`
	TotalMatches int  `json:"total_matches"`
	Limited      bool `json:"limited"`
}

// page returns one page of a list.
func page[T any](all []T, limit, offset int) ([]T, Metadata, error) {
	if limit < 0 || offset < 0 {
		return nil, Metadata{}, fail(Invalid, "neither the limit nor the offset can be negative")
	}
	rest := all[min(offset, len(all)):]
	shown := firstOf(rest, limit)
	return shown, Metadata{Count: len(shown), TotalMatches: len(all), Limited: len(shown) < len(rest)}, nil
}

func firstOf[T any](all []T, most int) []T { return all[:min(len(all), most)] }

func lastOf[T any](all []T, most int) []T { return all[max(len(all)-most, 0):] }

// moveToEnd moves the elements that are to come later behind the others, and keeps the order of each group.
func moveToEnd[T any](all []T, later func(T) bool) []T {
	var first, last []T
	for _, element := range all {
		if later(element) {
			last = append(last, element)
		} else {
			first = append(first, element)
		}
	}
	return append(first, last...)
}

// narrowed returns the elements that pass a test, or all of them if none does.
func narrowed[T any](all []T, passes func(T) bool) []T {
	if !slices.ContainsFunc(all, passes) {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(element T) bool { return !passes(element) })
}
