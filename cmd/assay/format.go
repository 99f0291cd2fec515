package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/cli"
	"github.com/assay/assay/internal/outfile"
)

func (a *app) fmtCommand() *cobra.Command {
	command := a.writesResult(&cobra.Command{
		Use:   "fmt PATH...",
		Short: "Format, keeping comments and names",
		Long: `Format, keeping comments and names.

IR that is not valid is printed in the generic form. With -w or --check it is an
error, and the file is left alone.`,
		Args: cli.Takes(cobra.MinimumNArgs(1)),
	})
	format := genericFlag(command)
	inPlace := command.Flags().BoolP("write", "w", false, "rewrite each file in place")
	check := command.Flags().Bool("check", false, "list the files that -w would change, and fail if there are any")
	for _, printing := range []string{"output", "verify-diagnostics", "output-split-marker"} {
		command.MarkFlagsMutuallyExclusive("write", "check", printing)
	}
	command.RunE = func(command *cobra.Command, paths []string) error {
		ctx, f := command.Context(), formatter{a, assay.ReformatOptions{Generic: format.Generic, Lossless: *inPlace || *check}}
		switch {
		case *check:
			return f.check(ctx, paths)
		case !*inPlace:
			return a.printFiles(ctx, paths, func(in assay.Input, w io.Writer) iter.Seq[error] { return f.pieces(ctx, in, w, a.outputMarker) })
		case slices.Contains(paths, cli.StandardStream):
			return errors.New("-w cannot rewrite standard input")
		}
		return f.eachChange(ctx, paths, func(file string, _ assay.Input, formatted string) error { return outfile.Edit(file, formatted) })
	}
	return command
}

type formatter struct {
	*app
	options assay.ReformatOptions
}

// pieces formats each module of a file, and keeps a blank line on either side of a marker.
func (f formatter) pieces(ctx context.Context, in assay.Input, w io.Writer, marker string) iter.Seq[error] {
	pieces := in.Split(f.inputMarker)
	return eachPiece(ctx, pieces, w, marker, func(i int, piece assay.Input) error {
		text := strings.TrimSpace(piece.Text)
		before, after, _ := strings.Cut(piece.Text, text)
		if text == "" {
			before, after = after, ""
		}
		err := blankLine(w, i > 0 && (text != "" || i < len(pieces)-1), before)
		if err == nil {
			err = f.module(ctx, piece, w)
		}
		if err == nil {
			err = blankLine(w, i < len(pieces)-1, after)
		}
		return err
	})
}

func blankLine(w io.Writer, atMarker bool, space string) (err error) {
	if atMarker && strings.Count(space, "\n") > 1 {
		_, err = fmt.Fprintln(w)
	}
	return err
}

func (f formatter) module(ctx context.Context, in assay.Input, w io.Writer) error {
	_, isBundle := f.bundles[in.Name]
	if !isBundle && f.expecting == "" {
		return f.contextFor(in).Reformat(ctx, w, in, f.options)
	}
	return f.runOn(ctx, in, func(ctx context.Context, m *assay.Module, w io.Writer) error {
		if isBundle {
			return m.Format(ctx, w, assay.FormatOptions{Generic: f.options.Generic})
		}
		return f.contextFor(in).Reformat(ctx, w, in, f.options)
	}, w)
}

// eachChange passes on the files that formatting changes, several at a time. Each keeps the ending of its first line.
func (f formatter) eachChange(ctx context.Context, paths []string, changed func(file string, in assay.Input, formatted string) error) error {
	paths, err := f.unbundle(paths)
	if err != nil {
		return err
	}
	return withEach(ctx, paths, func(file string, in assay.Input) error {
		var text strings.Builder
		if err := cli.Failures(slices.Collect(f.pieces(ctx, in, &text, f.inputMarker))).Err(); err != nil {
			return err
		}
		formatted := text.String()
		if first, _, ended := strings.Cut(in.Text, "\n"); ended && strings.HasSuffix(first, "\r") {
			formatted = strings.ReplaceAll(formatted, "\n", "\r\n")
		}
		if formatted == in.Text {
			return nil
		}
		return changed(file, in, formatted)
	})
}

func (f formatter) check(ctx context.Context, paths []string) error {
	var mu sync.Mutex
	var names []string
	failed := f.eachChange(ctx, paths, func(_ string, in assay.Input, formatted string) error {
		mu.Lock()
		defer mu.Unlock()
		names = append(names, diag.Printable(in.Name)+"\n")
		return unformatted(in, formatted)
	})
	slices.Sort(names)
	status := f.Report(failed)
	err := f.writeResult(func(w io.Writer) error {
		_, err := io.WriteString(w, strings.Join(names, ""))
		return err
	})
	if err == nil && status != cli.StatusOK {
		return cli.Reported(status)
	}
	return err
}

// unformatted returns an error at the first byte that formatting changes.
func unformatted(in assay.Input, formatted string) error {
	sources := new(diag.Sources)
	source, err := sources.Add(in.Name, in.Text)
	if err != nil {
		return err
	}
	same := 0
	for same < min(len(source.Text), len(formatted)) && source.Text[same] == formatted[same] {
		same++
	}
	d := diag.Errorf(source.Pos(same), diag.Unformatted, "formatting would change the file, first here; run assay fmt -w")
	return &assay.Error{Diagnostics: diag.List{d}, Sources: sources}
}
