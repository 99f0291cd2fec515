package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/diag/explain"
)

// A quota is a flag that stays nil unless it is given, since only then does it win over a region's own.
type quota struct {
	limit **uint64
	usual uint64
}

func (q quota) String() string { return strconv.FormatUint(*cmp.Or(*q.limit, &q.usual), 10) }

func (q quota) Type() string { return "uint" }

func (q quota) Set(text string) error {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return errors.New("give a whole number below 2^64")
	}
	*q.limit = &n
	return nil
}

func (a *app) allowCode(code string) error {
	if _, known := explain.Lookup(diag.Code(code)); !known {
		return errors.New("there is no such code; 'assay explain' lists them")
	}
	a.allow = append(a.allow, diag.Code(code))
	return nil
}

// A choice is a flag that takes one of a few words.
type choice struct {
	value *string
	words []string
}

func (c choice) String() string { return *c.value }

func (c choice) Type() string { return strings.Join(c.words, "|") }

func (c choice) Set(word string) error {
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("choose from %s", strings.Join(c.words, ", "))
	}
	*c.value = word
	return nil
}

// oneOf returns a flag that starts as initial.
func oneOf(value *string, initial string, words ...string) choice {
	*value = initial
	return choice{value, words}
}
