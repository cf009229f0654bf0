package builtin

import "slices"

// filter returns the members that are to be kept, or nil if there are none.
func filter[T any](list []T, keep func(T) bool) []T {
	var kept []T
	for _, member := range list {
		if keep(member) {
			kept = append(kept, member)
		}
	}
	return kept
}

// except returns a copy of list without the members that are to be dropped.
func except[S ~[]T, T any](list S, drop func(T) bool) S {
	return slices.DeleteFunc(slices.Clone(list), drop)
}

// first returns the first member that is as asked, or nil.
func first[T any](list []*T, is func(*T) bool) *T {
	if i := slices.IndexFunc(list, is); i >= 0 {
		return list[i]
	}
	return nil
}

func isOneOf[T comparable](value T, options ...T) bool { return slices.Contains(options, value) }

func orAll(some, all []*control) []*control {
	if len(some) == 0 {
		return all
	}
	return some
}
